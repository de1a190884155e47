from ...redis.connection import Escort

__all__ = ["Escort"]
