"""Where games on real boards are played, and which of them are being played now."""

from collections import Counter
from collections.abc import Sequence

from .pairings import Pairing


def with_tables(pairings: Sequence[Pairing], first: int) -> list[Pairing]:
    """Those from the index `first` on get one. In a knockout, a winner's table is used again."""
    used = {(each.round, each.table) for each in pairings[:first]}
    drawn, inherited, last = list(pairings), dict[int, int](), Counter[int]()
    for number, pairing in enumerate(pairings[first:], first):
        group = 0 if pairing.is_knockout else pairing.round
        if (table := inherited.get(number)) is None:
            table = last[group] + 1
            while (pairing.round, table) in used:
                table += 1
            last[group] = table
        if pairing.feeds:
            inherited.setdefault(pairing.feeds[0], table)
        drawn[number] = pairing._replace(table=table)
    return drawn


def in_play(pairings: Sequence[Pairing]) -> set[int]:
    """On boards, that is each which is next for both its entrants and for its table."""
    playing, busy = set(), set[object]()
    waiting = sorted((x.round, number) for number, x in enumerate(pairings) if not x.is_over)
    for _, number in waiting:
        pairing = pairings[number]
        needs = {*pairing.entrants, ("table", pairing.table)}
        if pairing.has_game or (pairing.table and None not in needs and busy.isdisjoint(needs)):
            playing.add(number)
        busy |= needs
    return playing
