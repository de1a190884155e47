"""Why a move is better or worse than a rival, for a learner.

A reason starts with the move, and says only what the seat can know.
"""
