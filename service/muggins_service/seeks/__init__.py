"""Pairing those who want the same kind of game."""
