"""The sentence that sets one choice against another."""

from typing import NamedTuple

from ..phrases import points

# A smaller gap is within the error of the estimates.
NOTICEABLE = 0.05
# Values further than this from plain points are put down to the score.
_SCORE_MATTERS = 0.5


class Edge(NamedTuple):
    """How a move compares with its rival."""

    rival: str
    # Negative if the rival is the better.
    gap: float
    # The move's and the rival's chances of winning.
    chances: tuple[float | None, float | None]
    # What the better one might be said to do, and how many points it gains that way.
    merits: dict[str, float]
    # What the better one does, if the end is so near that those points don't explain it.
    near_the_end: str | None = None


def verdict(edge: Edge) -> str:
    rival, gap, in_points = edge.rival, abs(edge.gap), sum(edge.merits.values())
    if gap < NOTICEABLE:
        return f"{rival.capitalize()} is about as good."
    odds = the_odds(edge)
    if in_points <= 0 and not edge.near_the_end and None not in edge.chances:
        if edge.gap > 0:
            return f"It gains no more points than {rival}, but is likelier to win here.{odds}"
        return f"{rival.capitalize()} gains no more points, but is likelier to win here.{odds}"
    merit = edge.near_the_end or max(edge.merits, key=edge.merits.__getitem__)
    is_the_score = None not in edge.chances and abs(gap - in_points) > _SCORE_MATTERS
    margin = f"about {points(gap)}{' at this score' * is_the_score}"
    if edge.gap > 0:
        return f"It beats {rival} by {margin}, because it {merit}.{odds * is_the_score}"
    return f"{rival.capitalize()} is better by {margin}, because it {merit}.{odds * is_the_score}"


def the_odds(edge: Edge) -> str:
    """A sentence to add, unless the two chances would read the same."""
    mine, rivals = (f"{chance or 0:.0%}" for chance in edge.chances)
    return f" Your chance of winning is {mine}, against {rivals}." if mine != rivals else ""
