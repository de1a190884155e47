"""The house bots. Internal to Muggins: reach them through the HTTP API or the command."""
