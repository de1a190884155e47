"""What every use case works with."""

from ..model.problems import Problem
from ..settings import Settings
from ..store import Store
from ..store.games import Loaded


class GameNotFound(Problem):
    def __init__(self) -> None:
        detail = "There is no such game; check its id, or it may have expired"
        super().__init__("game_not_found", detail)


class Service:
    def __init__(self, settings: Settings) -> None:
        assert settings.redis_url is not None
        self.settings = settings
        self.store = Store(settings.redis_url, settings.wait_for_replicas)

    def load(self, game_id: str, *, key_digest: bytes = b"", after: int = -1) -> Loaded:
        loaded = self.store.games.load(game_id, key_digest=key_digest, after=after)
        if loaded is None:
            raise GameNotFound
        return loaded
