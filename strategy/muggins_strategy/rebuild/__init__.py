"""Builds the expert's lookups from nothing but self-play. Needs numba; see docs/bots.md."""
