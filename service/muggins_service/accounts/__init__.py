"""Who is calling: registered players, and the credentials that any route may be sent."""
