"""Drawing a round robin's remaining games again, so that a latecomer plays as many as anyone."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import count
from random import Random

from .pairings import Pairing
from .progress import Draw
from .tables import in_play

Pair = frozenset[int]
# Several draws are made and the best is kept, for as long as they total this many games.
_GAMES_TRIED, _MOST_TRIES = 4000, 60


def not_begun(pairings: Sequence[Pairing]) -> list[int]:
    playing = in_play(pairings)
    return [
        number
        for number, each in enumerate(pairings)
        if not (each.is_over or each.best_of or any(each.reports) or number in playing)
    ]


def redrawn(draw: Draw, latecomer: int, games: int) -> list[Pairing] | None:
    """What takes the place of the games that have not begun, so that everyone plays `games`.

    None if they can't, without meeting someone again while there are others.
    """
    loose = set(not_begun(draw.pairings))
    fixed = [each for number, each in enumerate(draw.pairings) if number not in loose]
    first_round = max((draw.pairings[x].round for x in in_play(draw.pairings)), default=1)
    pairs, field = [_pair(draw.pairings[x]) for x in sorted(loose)], (*draw.field, latecomer)
    chance, found = Random(latecomer), []
    for _ in range(min(_GAMES_TRIED // (len(pairs) + games) + 1, _MOST_TRIES)):
        if chosen := _completed(fixed, pairs, field, games):
            found.append(_with_dealers(fixed, _in_rounds(fixed, chosen, first_round)))
        chance.shuffle(pairs)
    return min(found, key=lambda new: _cost([*fixed, *new]), default=None)


def _pair(pairing: Pairing) -> Pair:
    return frozenset(each for each in pairing.entrants if each is not None)


def _completed(
    fixed: Sequence[Pairing], loose: Sequence[Pair], field: Sequence[int], games: int
) -> list[Pair] | None:
    """Two who are short of a game meet if they may. Otherwise they split another pair's."""
    pairs, met = list(loose), Counter([*map(_pair, fixed), *loose])
    short = Counter(dict.fromkeys(field, games)) - Counter(x for p in met.elements() for x in p)
    most = -(-games // (len(field) - 1))

    def may_meet(pair: Pair) -> bool:
        return len(pair) == 2 and met[pair] < most

    def splits(one: int, others: Sequence[int]) -> Iterator[tuple[Pair, Pair, Pair]]:
        # First any who were to meet again, and then those whom this entrant has met least.
        order = sorted(dict.fromkeys(pairs), key=lambda x: (-met[x], _meetings(met, one, x)))
        for old in order:
            for a, b in (sorted(old), sorted(old, reverse=True)):
                for other in others if may_meet(Pair((one, a))) and one != b else ():
                    if may_meet(Pair((other, b))) and other != a:
                        yield old, Pair((one, a)), Pair((other, b))

    while short := +short:
        ((one, needed),) = short.most_common(1)
        others = [each for each in short if each != one or needed > 1]
        if direct := [pair for x in others if may_meet(pair := Pair((one, x)))]:
            added = [min(direct, key=met.__getitem__)]
        elif split := next(splits(one, others), None):
            old, *added = split
            pairs.remove(old)
            met[old] -= 1
            short.update(old)
        else:
            return None
        for pair in added:
            pairs.append(pair)
            met[pair] += 1
            short.subtract(pair)
    return pairs


def _meetings(met: Counter[Pair], entrant: int, others: Pair) -> int:
    return sum(met[Pair((entrant, other))] for other in others)


def _in_rounds(fixed: Sequence[Pairing], pairs: Sequence[Pair], first: int) -> list[Pairing]:
    """Whoever has the most games left is served first, since the evening waits for them."""
    opponents, busy = defaultdict[int, Counter[int]](Counter), defaultdict[int, set[int]](set)
    for one, other in pairs:
        opponents[one][other] += 1
        opponents[other][one] += 1
    for each in fixed:
        busy[each.round] |= _pair(each)
    left, drawn = Counter(x for pair in pairs for x in pair), []
    for number in count(first):
        if not (left := +left):
            break
        for one, _ in left.most_common():
            free = [x for x, games in opponents[one].items() if games and x not in busy[number]]
            if free and one not in busy[number]:
                other = max(free, key=lambda x: (opponents[one][x], left[x]))
                drawn.append(Pairing(number, (min(one, other), max(one, other))))
                busy[number] |= {one, other}
                left.subtract((one, other))
                opponents[one][other] -= 1
                opponents[other][one] -= 1
    return drawn


def _with_dealers(fixed: Sequence[Pairing], drawn: Sequence[Pairing]) -> list[Pairing]:
    """Whoever has had fewer first deals gets it, or else whoever didn't have their last."""
    lead, had_last, dealt = _leads(fixed), dict[int | None, bool](), []
    for each in sorted(fixed, key=lambda x: x.round):
        had_last |= {x: side == each.dealer for side, x in enumerate(each.entrants)}
    for each in drawn:
        claims = [(lead[x], had_last.get(x, False)) for x in each.entrants]
        dealt.append(each._replace(dealer=claims.index(min(claims))))
        lead.update(_leads(dealt[-1:]))
        had_last |= {x: side == dealt[-1].dealer for side, x in enumerate(each.entrants)}
    return dealt


def _leads(pairings: Sequence[Pairing]) -> Counter[int | None]:
    """How many more first deals each has had than their opponents."""
    lead = Counter[int | None]()
    for each in pairings:
        for side, entrant in enumerate(each.entrants):
            lead[entrant] += 1 if side == each.dealer else -1
    return lead


def _cost(pairings: Sequence[Pairing]) -> tuple[int, int]:
    return max(map(abs, _leads(pairings).values())), max(each.round for each in pairings)
