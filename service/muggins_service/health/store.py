from redis.exceptions import ResponseError

from ..common.problems import StoreUnavailable
from ..redis.connection import Store

_REFUSALS = {
    "OOM": "it is full",
    "READONLY": "it is a replica",
    "MISCONF": "it can't write to its disk",
    "NOREPLICAS": "it has too few replicas",
    "NOPERM": "its user lacks a right",
}


class WritesRefused(StoreUnavailable):
    def __init__(self, code: str, cause: str) -> None:
        super().__init__(cause)
        self.detail = f"The store refuses writes, since {_REFUSALS[code]}"


class HealthStore(Store):
    def check_writable(self) -> None:
        """Raises StoreUnavailable unless every primary would take a write. None is made."""
        try:
            denied = self._redis.denied_commands(as_a_write=True)
        except StoreUnavailable as error:
            reply = error.__cause__
            if isinstance(reply, ResponseError) and reply.status_code in _REFUSALS:
                raise WritesRefused(reply.status_code, error.cause) from error
            raise
        if denied:
            raise WritesRefused("NOPERM", f"its user may not send {', '.join(denied)}")
        if not self._redis.has_enough_replicas():
            raise WritesRefused("NOREPLICAS", "fewer replicas than MUGGINS_WAIT_FOR_REPLICAS")
