"""The house bots. Internal to Muggins: reach them through the HTTP API or the command."""

import os

# The matrices are tiny, so threads would only spin on cores that other workers need.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
