"""`muggins verify`: checking a finished game against its shuffle."""
