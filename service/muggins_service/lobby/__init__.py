"""The lists of public games: those with an open seat, and those in play."""
