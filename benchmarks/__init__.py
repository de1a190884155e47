"""Measurements of strength and speed. docs/ has their current results."""
