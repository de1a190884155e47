"""`muggins play`: a game in the terminal."""
