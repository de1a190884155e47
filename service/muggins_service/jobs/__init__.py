"""Background work that gets done even if the worker that asked for it dies."""
