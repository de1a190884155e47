"""What users can ask of the service, free of HTTP and of Redis commands."""
