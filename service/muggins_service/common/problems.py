"""Every way in which the service refuses a request."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple, Self


class Kind(NamedTuple):
    status: int
    meaning: str


KINDS = {
    "malformed_json": Kind(400, "The body is not JSON."),
    "malformed_request": Kind(400, "The request is not HTTP that the service can read."),
    "unauthorized": Kind(401, "The credential is missing, or opens nothing here."),
    "forbidden": Kind(403, "The credential is good, but may not do this."),
    "host_only": Kind(403, "Only the host may do this."),
    "blocked": Kind(403, "One of two people who would be seated together blocks the other."),
    "not_allowed": Kind(403, "The game's `allow` has turned this off."),
    "game_not_found": Kind(404, "There is no such game, or it has expired."),
    "tournament_not_found": Kind(404, "There is no such tournament, or it has expired."),
    "club_not_found": Kind(404, "There is no such club that you may see."),
    "member_not_found": Kind(404, "The club has no such member."),
    "result_not_found": Kind(404, "No club of yours has a result with this id."),
    "pairing_not_found": Kind(404, "The tournament has no pairing of this number."),
    "player_not_found": Kind(404, "No registered player has this name."),
    "key_not_found": Kind(404, "The account has no key with this id."),
    "code_not_found": Kind(404, "No game with an open seat has this code."),
    "seat_not_found": Kind(404, "The game has no seat of this number."),
    "not_found": Kind(404, "There is no such route."),
    "method_not_allowed": Kind(405, "The route doesn't take this method."),
    "too_slow": Kind(408, "The body took too long to arrive."),
    "game_finished": Kind(409, "The game is over."),
    "stale_move": Kind(409, "The seat's present decision opened after `seen`."),
    "wrong_phase": Kind(409, "The move doesn't belong to this phase."),
    "not_your_turn": Kind(409, "The game is waiting on another seat."),
    "wrong_discard_count": Kind(409, "Too many or too few cards."),
    "card_not_held": Kind(409, "A card is not in the hand, or not on show."),
    "over_31": Kind(409, "The card would take the count past 31."),
    "must_play": Kind(409, "A card fits, so the seat can't say go."),
    "already_claimed": Kind(409, "All that the group forms has been claimed."),
    "run_not_longest": Kind(409, "The group is a run inside a longer one."),
    "no_score": Kind(409, "The group scores nothing."),
    "game_not_finished": Kind(409, "The game is not over yet."),
    "name_taken": Kind(409, "Someone has that name already."),
    "club_ambiguous": Kind(409, "Two of your clubs have this name; give an id from `club_ids`."),
    "result_fixed": Kind(
        409, "The result is rated, was played here, is a tournament's, or a later game rests on it."
    ),
    "seat_taken": Kind(409, "The seat that was asked for is not open."),
    "seek_ended": Kind(409, "The seek was cancelled, or another of the account's took its place."),
    "not_away": Kind(409, "No other seat is away."),
    "seq_ahead": Kind(409, "`seen` or `after` is beyond the game's `seq`."),
    "limit_reached": Kind(
        409, "The game, tournament or account has had all that it may of something."
    ),
    "too_large": Kind(413, "The body, the URL or a header is too large."),
    "unsupported_encoding": Kind(415, "The body is compressed; send it as it is."),
    "invalid_request": Kind(422, "The request is wrong in any game; see `errors`."),
    "idempotency_key_reused": Kind(422, "The key was used for a different request."),
    "rate_limited": Kind(429, "Too many requests; wait for `Retry-After`."),
    "internal_error": Kind(500, "A fault in the service. Quote `request_id` when reporting it."),
    "no_database": Kind(501, "The service runs on Redis alone, so it has no accounts or results."),
    "unavailable": Kind(503, "Try again after `Retry-After`, with the same `Idempotency-Key`."),
}


class Problem(Exception):
    """`detail` says what to do instead. `errors` are pairs of a field and a message."""

    def __init__(
        self,
        code: str,
        detail: str,
        *,
        errors: tuple[tuple[str, str], ...] = (),
        actions: tuple[str, ...] = (),
        retry_after: int | None = None,
        request_id: str | None = None,
        club_ids: tuple[str, ...] = (),
    ) -> None:
        super().__init__(detail)
        self.status = KINDS[code].status
        self.code = code
        self.detail = detail
        self.errors = errors
        self.actions = actions
        self.retry_after = retry_after
        self.request_id = request_id
        self.club_ids = club_ids

    @classmethod
    def invalid(cls, *errors: tuple[str, str]) -> Self:
        detail = "; ".join(f"{field}: {message}" for field, message in errors[:3])
        if len(errors) > 3:
            detail += "; and more, listed in errors"
        return cls("invalid_request", detail, errors=errors)

    @classmethod
    def unavailable(cls, why: str) -> Self:
        return cls("unavailable", f"{why}; try again in a moment", retry_after=1)


class StoreUnavailable(Problem):
    """A store can't be used just now. `cause` is for the operator; clients just try again."""

    is_logged = False

    def __init__(self, cause: str) -> None:
        super().__init__("unavailable", "The store is away; try again in a moment", retry_after=1)
        self.cause = cause

    @property
    def is_full(self) -> bool:
        return getattr(self.__cause__, "status_code", None) == "OOM"


@contextmanager
def unless_full() -> Iterator[None]:
    """For writes that can wait, or be done without, while Redis has no room."""
    try:
        yield
    except StoreUnavailable as outage:
        if not outage.is_full:
            raise


class DatabaseUnavailable(StoreUnavailable):
    is_logged = True


class NoDatabase(Problem):
    def __init__(self) -> None:
        detail = "This service has no database, so it keeps no accounts, results or tournaments"
        super().__init__("no_database", detail)
