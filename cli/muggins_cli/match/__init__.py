"""`muggins match`: many games between bots."""
