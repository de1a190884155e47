from ..redis.connection import Store


class HealthStore(Store):
    def ping(self) -> None:
        self._redis.call_primaries("PING")
