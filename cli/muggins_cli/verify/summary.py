"""What a replay that matched has shown, and what it took from the record on trust."""

from collections import Counter
from collections.abc import Iterator

from msgspec.structs import asdict

from muggins_client import Update, View
from muggins_engine import PRESETS, Event, Game, say

from ..terminal import counted
from .findings import Finding
from .sitters import Sitters


def summary(record: Update, replayed: Game, sitters: Sitters) -> Iterator[Finding]:
    yield from _cards(record, sitters)
    yield from _cut_positions(record, sitters)
    yield from _scores(record, replayed, sitters)


def _cards(record: Update, sitters: Sitters) -> Iterator[Finding]:
    game = record.game
    seen = Counter(e.source if e.type == "shown" else e.type for e in record.events)
    if seen["cut_for_deal"]:
        yield Finding(True, f"{counted(seen['cut_for_deal'], 'cut')} for deal.")
    elif game.deal_number:
        yield Finding(False, f"There was no cut for deal: {_why_no_cut(game, sitters)}.")
    yield Finding(
        True,
        f"{counted(game.deal_number, 'deal')}: {counted(seen['starter'], 'starter')}, "
        f"{counted(seen['played'], 'played card')}, {counted(seen['hand'], 'shown hand')} "
        f"and {counted(seen['crib'], 'crib')}.",
    )
    if game.you:
        name = sitters.name(game.you.seat, game.seq)
        yield Finding(True, f"{counted(game.deal_number, 'hand')} dealt to {name}.")
    else:
        yield Finding(False, "A spectator sees no hand as it is dealt. Your token shows yours.")


def _why_no_cut(game: View, sitters: Sitters) -> str:
    if game.first_dealer is not None and game.previous_id is None:
        chosen = sitters.name(game.first_dealer, 0)
        return f"the host is on record as choosing {chosen} to deal first"
    if game.rules.next_dealer == "alternate":
        return "the first deal alternates in a rematch"
    return "the loser deals first in a rematch"


def _cut_positions(record: Update, sitters: Sitters) -> Iterator[Finding]:
    positions: dict[tuple[int, str], list[int]] = {}
    for event in record.events:
        if event.type in ("cut_for_deal", "starter") and event.seat is not None:
            cutter = event.seat, sitters.name(event.seat, event.seq)
            positions.setdefault(cutter, []).append(event.position or 0)
    for (_, name), places in positions.items():
        if any(places):
            yield Finding(
                False, f"{name} is on record as cutting at {', '.join(map(str, places))}."
            )


def _scores(record: Update, replayed: Game, sitters: Sitters) -> Iterator[Finding]:
    pegged = sum(event.type == "scored" for event in record.events)
    totals = " to ".join(map(str, replayed.scores))
    yield Finding(True, f"Every move was legal. {counted(pegged, 'score')} recounted: {totals}.")
    end = next(event.seq for event in record.events if event.type == "finished")
    yield Finding(True, say(Event(end, "finished"), replayed, sitters.names(end)))
    yield Finding(False, f"The rules are on record as {_rules(record.game)}.")
    result = record.game.result
    if result and result.reason in ("resigned", "timeout"):
        names = " and ".join(sitters.name(seat, end) for seat in result.by)
        what = "resignation" if result.reason == "resigned" else "timeout"
        whose = f" of {names}" if names else ""
        yield Finding(False, f"The {what}{whose} is taken from the record.")
    elif result and result.reason == "abandoned" and result.by and record.game.deal_number:
        names = " and ".join(sitters.name(seat, end) for seat in result.by)
        yield Finding(False, f"The absence of {names} is taken from the record.")


def _rules(game: View) -> str:
    usual = PRESETS[game.rules.preset]
    changed = [
        f", {name} {str(value).lower()}"
        for name, value in asdict(game.rules).items()
        if name != "target" and value != getattr(usual, name)
    ]
    return f"{game.rules.preset} to {game.rules.target}{''.join(changed)}"
