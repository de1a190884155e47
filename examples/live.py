"""Play one seat of a live game, following it by server-sent events.

python examples/live.py URL Ann         starts a game and prints its code
python examples/live.py URL Bob CODE    joins it
"""

import json
import sys
import time
from collections.abc import Iterator
from http.client import HTTPException
from typing import Any
from urllib.error import HTTPError

from api import call, choose, send


def updates(game_url: str, token: str) -> Iterator[Any]:
    """Every update once and in order, however often the connection drops."""
    seq = 0
    while True:
        try:
            with send(f"{game_url}/stream?after={seq}", token) as stream:
                for line in stream:
                    if line.startswith(b"data:") and line.endswith(b"\n"):
                        update = json.loads(line.removeprefix(b"data:"))
                        seq = update["game"]["seq"]
                        yield update
        except (OSError, HTTPException) as error:
            if isinstance(error, HTTPError) and error.code < 500:
                raise
        time.sleep(1)


def play(url: str, name: str, code: str | None = None) -> None:
    if code:
        seat = call(f"{url}/v1/join", body={"code": code, "name": name})
    else:
        seat = call(f"{url}/v1/games", body={"seats": [{"name": name}, {}]})
        print("The code is", seat["game"]["code"], flush=True)
    token = seat.get("token") or seat["tokens"][0]
    game_url = f"{url}/v1/games/{seat['game']['id']}"

    latest = 0
    for update in updates(game_url, token):
        for event in update["events"]:
            print(event["say"])
        game = update["game"]
        if game["result"]:
            return
        # The stream can be behind the answer to our last move. Act only on the newest view.
        if game["seq"] >= latest and game["you"]["actions"]:
            action, body = choose(game)
            latest = call(f"{game_url}/{action}", token, body)["game"]["seq"]


if __name__ == "__main__":
    play(*sys.argv[1:])
