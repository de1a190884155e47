"""Saying "good game". There is no free text, so there is nothing to moderate."""
