"""Each bot against the one below it. Writes the figures that GET /v1/bots reports."""

import json
from itertools import pairwise

from muggins_engine import preset
from muggins_strategy.bots import BOTS
from muggins_strategy.lookups import DATA

from .arena import mean_and_margin
from .strength import match

GAMES = 2000


def main() -> None:
    results: dict[str, list[dict[str, object]]] = {}
    for weaker, stronger in pairwise(BOTS):
        for name in ("standard", "family"):
            rounds = match(stronger, weaker, preset(name), 2, GAMES, "ladder")
            rate, margin = mean_and_margin(each.won for each in rounds)
            print(f"{name}: {stronger} beats {weaker} {rate:.1%} ± {margin:.1%}", flush=True)
            results.setdefault(stronger, []).append(
                {"against": weaker, "preset": name, "games": GAMES}
                | {"win_rate": round(rate, 3), "win_rate_error": round(margin, 3)}
            )
    (DATA / "strength.json").write_text(json.dumps(results, indent=1) + "\n")


if __name__ == "__main__":
    main()
