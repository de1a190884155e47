"""What the service knows of a game beyond its rules. Nothing here touches Flask or Redis."""
