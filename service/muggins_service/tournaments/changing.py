"""The one path by which a stored tournament is read or changed."""

from collections.abc import Callable

from ..common.problems import Problem
from ..games.commit import MAX_RACES
from ..service import Service
from .store import Saved, TournamentStore
from .tournament import Tournament


class TournamentNotFound(Problem):
    def __init__(self) -> None:
        detail = "There is no such tournament; check its id, or it may have been deleted"
        super().__init__("tournament_not_found", detail)


def load(service: Service, tournament_id: str) -> Saved:
    if (saved := service.store(TournamentStore).load(tournament_id)) is None:
        raise TournamentNotFound
    return saved


def change(
    service: Service,
    tournament_id: str,
    decide: Callable[[Tournament], Tournament],
    is_half_done: Callable[[Tournament], object] = lambda _: False,
) -> Saved:
    """Save what `decide` makes of it, asking again if another change comes first.

    Listeners are not woken for a change that `is_half_done`, since another is sure to follow.
    """
    for _ in range(MAX_RACES):
        before = load(service, tournament_id)
        after = decide(before.tournament)
        if after == before.tournament:
            return before
        if saved := service.store(TournamentStore).save(
            after, before, quietly=bool(is_half_done(after))
        ):
            return saved
    raise Problem.unavailable("Too many requests are changing this tournament at once")
