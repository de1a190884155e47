"""The HTTP service. Internal to Muggins: its interface is the API and the command."""
