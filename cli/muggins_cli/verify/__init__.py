"""`muggins verify`: checking a finished game against its shuffle and the rules."""
