"""A game as text. docs/transcript.md is its specification."""
