"""A bracket in which the top seeds get the byes, and meet as late as they can."""

from collections.abc import Sequence

from .pairings import Pairing


def usual_qualifiers(entrants: int) -> int:
    return max(-(-entrants // 4), 2)


def with_bracket(earlier: Sequence[Pairing], seeds: Sequence[int], best_of: int) -> list[Pairing]:
    """The earlier pairings, and then the knockout's, round by round. A bye has none."""
    order = [0]
    while len(order) < len(seeds):
        order = [each for seed in order for each in (seed, 2 * len(order) - 1 - seed)]
    pairings, number = list(earlier), max((each.round for each in earlier), default=0)
    # Each line of the bracket has an entrant, or the index of the pairing that will give one.
    lines: list[tuple[int | None, int | None]] = [
        (seeds[seed] if seed < len(seeds) else None, None) for seed in order
    ]
    while len(lines) > 1:
        number, meetings, lines = number + 1, zip(lines[::2], lines[1::2], strict=True), []
        for upper, lower in meetings:
            if lower == (None, None):
                lines.append(upper)
                continue
            for place, (_, source) in enumerate((upper, lower)):
                if source is not None:
                    pairings[source] = pairings[source]._replace(feeds=(len(pairings), place))
            lines.append((None, len(pairings)))
            pairings.append(Pairing(number, (upper[0], lower[0]), best_of=best_of))
    return pairings
