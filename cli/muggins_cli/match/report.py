"""A match's figures in words and tables."""

from collections.abc import Iterator
from string import ascii_uppercase as letters
from typing import Any

from muggins_engine import preset
from muggins_service.common.names import name_in_text

from .lanes import BotFailure
from .options import MatchOptions

Figures = dict[str, Any]

_BIG_WINS = {
    "none": {},
    "half": {"lurches": "lurch"},
    "skunk": {"skunks": "skunk", "double skunks": "double_skunk"},
}
_THE_JUDGE = "The judge is expert, so this favours a bot that plays as expert does."


def describe_failure(failure: BotFailure, options: MatchOptions) -> str:
    pairing, number, _ = failure.game.fixture
    return (
        f"{name_in_text(failure.seat.contender.name)} failed in game {number}: {failure.what}\n\n"
        f"It was given this view:\n{failure.seat.view.decode()}\n\n"
        f"To play that game again:\n{options.replay_command(pairing, number)}\n"
    )


def describe_match(figures: Figures, options: MatchOptions) -> str:
    is_field = len(options.bots) > 2
    games = f"{figures['games']:,} {options.preset} games"
    games += f" to {options.target}" * bool(options.target) + " a pairing" * is_field
    parts = [
        [
            *(f"{letter}: {bot}" for letter, bot in zip(letters, options.bots, strict=False)),
            f"{games}, seed {options.seed}",
        ],
        *(_of_field(figures, options) if is_field else _of_pairing(figures, options)),
    ]
    if options.sprt:
        parts.append(list(_of_test(figures["sprt"])))
    return "\n\n".join("\n".join(part) for part in parts)


def describe_costs(costs: list[Figures], options: MatchOptions) -> str:
    judged = [(letter, each) for letter, each in zip(letters, costs, strict=False) if each["games"]]
    if not judged:
        return "No game was analysed. Those that are kept from a file are not analysed again."
    lines = [
        _row("points lost a game", *(letter for letter, _ in judged), head=20),
        *(
            _row(f"  by {what}", *(f"{each[what]:.2f}" for _, each in judged), head=20)
            for what in ("discards", "cards")
        ),
        _row("  games analysed", *(each["games"] for _, each in judged), head=20),
        _THE_JUDGE,
    ]
    for letter, each in judged:
        if each["worst"]:
            lines += ["", f"{letter}'s worst decisions"]
        for decision in each["worst"]:
            lines += ["", *_of_decision(decision, preset(options.preset).crib_name)]
    return "\n".join(lines)


def _of_pairing(figures: Figures, options: MatchOptions) -> Iterator[list[str]]:
    margin = f"A's mean margin is {figures['mean_margin']:+.2f} points"
    if figures["mean_margin_interval"]:
        margin += " ({:+.2f} to {:+.2f})".format(*figures["mean_margin_interval"])
    yield [f"A wins {figures['win_rate']:.1%} (95% interval {_interval(figures)})", margin]

    big_wins, points = _BIG_WINS[preset(options.preset).lurch], figures["points_a_game"]
    yield [
        _row("", "A", "B"),
        _row("wins", *figures["wins"]),
        *(
            _row(name, *(side[kind] for side in figures["kinds"]))
            for name, kind in big_wins.items()
        ),
        _row("games won", *figures["games_won"]),
        "points a game",
        *(
            _row(f"  {source.replace('_', ' ')}", *(f"{side[source]:.2f}" for side in points))
            for source in points[0]
        ),
    ]


def _of_field(figures: Figures, options: MatchOptions) -> Iterator[list[str]]:
    yield [
        "against the field   wins   95% interval",
        *(
            f"{place:>2}. {letters[line['bot']]:<13}{line['win_rate']:>7.1%}   {_interval(line)}"
            for place, line in enumerate(figures["ranking"], 1)
        ),
    ]
    yield [
        "head to head        wins   95% interval",
        *(
            f"    {' against '.join(letters[bot] for bot in each['bots']):<13}"
            f"{each['win_rate']:>7.1%}   {_interval(each)}"
            for each in figures["pairings"]
        ),
    ]


def _of_test(test: Figures) -> Iterator[str]:
    low, high = (f"{100 * test[end]:g}%" for end in ("low", "high"))
    yield {
        "high": f"Verdict: A wins more than {low}.",
        "low": f"Verdict: A wins less than {high}.",
        None: f"No verdict yet between {low} and {high}.",
    }[test["verdict"]]
    yield "Its log-likelihood ratio is {:.2f}, with bounds of {:.2f} and {:.2f}.".format(
        test["llr"], *test["bounds"]
    )


def _of_decision(decision: Figures, crib: str) -> Iterator[str]:
    side, scores = decision["side"], decision.get("scores", (0, 0))
    whose = "its own" if decision.get("dealer", 0) == side else "the other's"
    yield (
        f"{decision['cost']:.2f} points in game {decision['game']}, "
        f"deal {decision['deal_number']}, at {scores[side]} to {scores[1 - side]}, {whose} {crib}"
    )
    position = [f"holding {' '.join(decision['hand'])}"]
    if decision.get("starter"):
        position.append(f"starter {decision['starter']}")
    if decision.get("pile"):
        position.append(f"pile {' '.join(decision['pile'])} ({decision['count']})")
    verb = "threw" if decision["action"] == "discard" else "played"
    yield f"  {', '.join(position)}: it {verb} {' '.join(decision['chosen'])}"
    yield f"  {decision['reason']}"
    yield f"  {decision['replay']}"


def _interval(figures: Figures) -> str:
    return "{:.1%} to {:.1%}".format(*figures["win_rate_interval"])


def _row(name: str, *cells: object, head: int = 14) -> str:
    return name.ljust(head) + "".join(f"{cell:>9}" for cell in cells)
