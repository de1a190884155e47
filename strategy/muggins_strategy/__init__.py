"""The house bots. Internal to Muggins: their public face is `muggins_bots`."""

import os

# The matrices are tiny, so threads would only spin on cores that other workers need.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
