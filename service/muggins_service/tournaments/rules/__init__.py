"""Who plays whom, and who is ahead. These are pure, and know entrants only by number."""
