"""Reading results, and entering those of games that were played elsewhere."""
