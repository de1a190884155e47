"""Sentences to show or speak, with the traditional count."""

from collections.abc import Sequence

from ._cards import DECK, RANKS, SUITS, Card
from ._events import PHRASES, Event
from ._game import Game
from ._scoring import Combination, total

_UNITS = (
    "nothing one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen"
)
_NUMBERS = _UNITS.split()
_NUMBERS += ["twenty", *(f"twenty-{unit}" for unit in _NUMBERS[1:10]), "thirty", "thirty-one"]
_RANK_NAMES = dict(zip(RANKS, ["ace", *_NUMBERS[2:11], "jack", "queen", "king"], strict=True))
_SUIT_NAMES = dict(zip(SUITS, ["clubs", "diamonds", "hearts", "spades"], strict=True))
_CARD_NAMES = {card: f"{_RANK_NAMES[card[0]]} of {_SUIT_NAMES[card[1]]}" for card in DECK}
_ALIKE = {2: "a pair", 6: "three of a kind", 12: "four of a kind"}
_WINS = {"lurch": ": a lurch", "skunk": ": a skunk", "double_skunk": ": a double skunk"}


def card_name(card: Card) -> str:
    """As in "five of hearts"."""
    return _CARD_NAMES[card]


def say_hand(combinations: Sequence[Combination]) -> str:
    """As in "Fifteen two, fifteen four, and a pair is six"."""
    return _count_aloud(combinations).capitalize()


def say_each(combinations: Sequence[Combination]) -> list[str]:
    """A hand counted one group at a time: "Fifteen two", "Fifteen four", "A pair is six"."""
    calls, running = [], 0
    for each in combinations:
        running += each.points
        name = "fifteen" if each.kind == "fifteen" else f"{_name_the_rest([each])[0][0]} is"
        calls.append(f"{name} {_NUMBERS[running]}".capitalize())
    return calls


def say_play(combinations: Sequence[Combination], count: int) -> str:
    """As in "Fifteen for two and a run of three for three"; only the count if nothing scored."""
    calls = [_call(combination) for combination in combinations]
    if count not in (15, 31):
        calls.insert(0, _NUMBERS[count])
    return " and ".join(calls).capitalize()


def say(event: Event, game: Game, names: Sequence[str]) -> str:
    """A sentence for an event of `game`, at that position or any later one. It tells no secret."""
    who = "" if event.seat is None else names[event.seat]
    source = game.rules.crib_name if event.source == "crib" else event.source
    cards, scored = event.cards or (), event.combinations or ()
    match event.type:
        case "played":
            return f"{who} plays the {card_name(cards[0])}: {_NUMBERS[event.count or 0]}."
        case "scored" if event.source in ("hand", "crib"):
            return f"{who}'s {source}: {_count_aloud(scored)}."
        case "scored" if event.source == "muggins":
            return f"{who} takes {_NUMBERS[total(scored)]} for muggins."
        case "scored":
            return f"{who} pegs {' and '.join(map(_call, scored))}."
        case "claimed" if event.source == "muggins":
            return f"{who} calls muggins: {_count_aloud(scored)}."
        case "claimed":
            return f"{who} counts: {_count_aloud(scored)}."
        case "missed":
            return (
                f"{who} missed {_NUMBERS[total(scored)]} in the {source}: {_count_aloud(scored)}."
            )
        case "shown":
            return (
                f"{who} shows the {source}." if event.source == "crib" else f"{who} shows a hand."
            )
        case "cut_for_deal":
            return f"{who} cuts the {card_name(cards[0])}."
        case "starter":
            return f"{who} cuts the starter: the {card_name(cards[0])}."
        case "discarded":
            return f"{who} discards to the {game.rules.crib_name}."
        case "said":
            return f"{who} says: {PHRASES[event.phrase or '']}"
        case "finished":
            return _say_result(game, names)
    return _PLAIN[event.type].format(who=who)


_PLAIN = {
    "joined": "{who} joins the game.",
    "invited": "{who} is invited.",
    "declined": "{who} declines the invitation.",
    "left": "{who} leaves the game.",
    "removed": "{who} is taken out of the game.",
    "took_over": "{who} takes over the seat.",
    "away": "{who} is away.",
    "returned": "{who} is back.",
    "offered_rematch": "{who} would like to play again.",
    "dealt": "{who} deals.",
    "go": "{who} says go.",
    "reset": "The count starts again.",
    "timed_out": "{who} is out of time.",
    "rematch": "The rematch is on.",
    "passed": "{who} has nothing to call.",
}


def _say_result(game: Game, names: Sequence[str]) -> str:
    result = game.result
    if result is None or result.winner is None:
        return "The game is abandoned."
    winners = names[result.winner :: len(result.scores)]
    wins = f"{' and '.join(winners)} {'win' if len(winners) > 1 else 'wins'}"
    worth = _WINS.get(result.kind or "", "")
    if result.reason != "target":
        return f"{wins} {'by resignation' if result.reason == 'resigned' else 'on time'}{worth}."
    best, *rest = sorted(result.scores, reverse=True)
    return f"{wins}, {best} to {' and '.join(map(str, rest))}{worth}."


def _call(combination: Combination) -> str:
    points = _NUMBERS[combination.points]
    match combination.kind:
        case "fifteen":
            return "fifteen for two"
        case "thirty_one":
            return "thirty-one for two"
        case "pair":
            return f"{_ALIKE[combination.points]} for {points}"
        case "run":
            return f"a run of {points} for {points}"
        case "heels":
            return "two for his heels"
        case "go":
            return "one for the go"
    return "one for last card"


def _count_aloud(combinations: Sequence[Combination]) -> str:
    fifteens = sum(combination.kind == "fifteen" for combination in combinations)
    running = 2 * fifteens
    parts = [f"fifteen {_NUMBERS[points]}" for points in range(2, running + 1, 2)]
    others = _name_the_rest(combinations)
    for name, points in others:
        running += points
        parts.append(f"{name} is {_NUMBERS[running]}")
    if others and len(parts) > 1:
        parts[-1] = f"and {parts[-1]}"
    return ", ".join(parts) or "no points"


def _name_the_rest(combinations: Sequence[Combination]) -> list[tuple[str, int]]:
    """All but the fifteens, gathered as players say them: three pairs are "three of a kind"."""
    pairs: dict[str, list[Combination]] = {}
    for each in combinations:
        if each.kind == "pair":
            pairs.setdefault(each.cards[0][0], []).append(each)
    named = [(_name_pairs(alike), total(alike)) for alike in pairs.values()]
    if runs := [each for each in combinations if each.kind == "run"]:
        how_many = "a run" if len(runs) == 1 else f"{_NUMBERS[len(runs)]} runs"
        named.append((f"{how_many} of {_NUMBERS[runs[0].points]}", total(runs)))
    if flush := total(each for each in combinations if each.kind == "flush"):
        named.append(("the fifth card of the flush" if flush == 1 else "a flush", flush))
    if any(each.kind == "nobs" for each in combinations):
        named.append(("his nobs", 1))
    return named


def _name_pairs(pairs: Sequence[Combination]) -> str:
    """Pairs of one rank. After an earlier claim they may be only some of what their cards hold."""
    cards = len({card for pair in pairs for card in pair.cards})
    if total(pairs) == cards * (cards - 1):
        return _ALIKE[total(pairs)]
    return f"{_NUMBERS[len(pairs)]} pairs"
