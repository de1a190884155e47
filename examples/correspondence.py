"""Make a move in every game that awaits a registered player, and exit.

It keeps nothing between runs, so start it from cron, or when a webhook calls.

MUGGINS_KEY=mgk_… python examples/correspondence.py URL
"""

import os
import sys

from api import call, choose


def take_turns(url: str, key: str) -> None:
    # The most urgent come first, and a game leaves this list once we have moved in it.
    while games := call(f"{url}/v1/me/games?waiting=true", key)["items"]:
        for game in games:
            action, body = choose(game)
            update = call(f"{url}/v1/games/{game['id']}/{action}", key, body)
            for event in update["events"]:
                print(event["say"])


if __name__ == "__main__":
    take_turns(sys.argv[1], os.environ["MUGGINS_KEY"])
