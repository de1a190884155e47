"""Builds the expert's tables from nothing but self-play. Needs numba; see docs/bots.md."""
