"""`muggins match`: many games between two bots."""
