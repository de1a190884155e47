"""The bytes of Redis that a stored game takes: python -m benchmarks.sizing [GAMES]"""

import sys
import tempfile
from collections import Counter
from pathlib import Path
from typing import Any
from uuid import uuid4

from flask.testing import FlaskClient

from muggins_service.api.app import create_app
from muggins_service.server.builtin_redis import BuiltinRedis
from muggins_service.settings import Settings
from muggins_service.store.connection import Connection
from muggins_service.usecases.service import Service

GAMES = 200
# The rest of a game's keys last as long as it does.
KEPT_FOR_A_DAY = ("receipts", "request")


def post(client: FlaskClient, path: str, body: object, token: str = "") -> Any:
    headers = {"Idempotency-Key": str(uuid4())}
    if token:
        headers["Authorization"] = f"Bearer {token}"
    response = client.post(path, json=body, headers=headers)
    if response.status_code >= 400:
        raise SystemExit(response.text)
    return response.json


def play(client: FlaskClient, name: str) -> int:
    """A whole game against a bot, with a key on every request. Gives the number of events."""
    created = post(client, "/v1/games", {"seats": [{"name": name}, {"bot": "novice"}]})
    view, token = created["game"], created["tokens"][0]
    while view["phase"] != "finished":
        you = view["you"]
        action, body = you["actions"][-1], {}
        if action == "discard":
            body = {"cards": you["hand"][: you["discard_count"]]}
        elif action == "play":
            body = {"card": you["playable"][0]}
        view = post(client, f"/v1/games/{view['id']}/{action}", body, token)["game"]
    return int(view["seq"])


def bytes_by_part(redis: Connection) -> Counter[str]:
    sizes: Counter[str] = Counter()
    for key in set(redis.keys("*")):
        words = key.decode().split(":")
        part = words[2] if words[1].startswith("{") else words[1]
        sizes[part] += redis.call("MEMORY", "USAGE", key, "SAMPLES", 0)
    return sizes


def measure(url: str, games: int) -> None:
    service = Service(Settings(redis_url=url, rate_limits=False, access_log=False))
    client, redis = create_app(service).test_client(), service.store.connection
    redis.call("CONFIG", "SET", "appendfsync", "no")
    events = sum(play(client, f"Player {number}") for number in range(games))
    sizes, info = bytes_by_part(redis), redis.call("INFO")
    version = info.get("valkey_version") or info["redis_version"]
    print(f"{games} games of {events / games:.0f} events")
    print(f"{info.get('server_name', 'redis')} {version}, {info['mem_allocator']}")
    for part, size in sizes.most_common():
        print(f"{part:>16} {size / games:8.0f} bytes a game")
    lasting = sum(size for part, size in sizes.items() if part not in KEPT_FOR_A_DAY)
    print(f"{'on the first day':>16} {sizes.total() / games:8.0f}")
    print(f"{'after that':>16} {lasting / games:8.0f}")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        redis = BuiltinRedis(Path(folder))
        try:
            measure(redis.url, int(sys.argv[1]) if sys.argv[1:] else GAMES)
        finally:
            redis.stop()


if __name__ == "__main__":
    main()
