"""Running the service: gunicorn, its workers and the built-in Redis."""
