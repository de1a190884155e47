"""`muggins host`: a bot online."""
