"""Export and import: every Redis key to a file, and back."""
