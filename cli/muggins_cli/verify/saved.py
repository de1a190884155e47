"""A game that someone saved, perhaps from a release whose answers had fewer fields."""

from typing import Any

import msgspec

from muggins_client import Update

# What applied before each field was added. Nothing checks `created_at` or `counted`.
_VIEW = {
    **dict.fromkeys(("app", "tag", "metadata", "first_dealer", "finished_at")),
    **dict.fromkeys(("previous_id", "tournament_id", "away_seconds")),
    "code_length": 4,
    "allow": {"hints": True, "auto_count": True},
    "on_leave": "resign",
    "created_at": "2000-01-01T00:00:00Z",
    "rated": False,
}
_RULES = {"concession": "plain"}
_SEAT = {
    **dict.fromkeys(("kind", "rating", "stands_in_for")),
    **dict.fromkeys(("invited", "left", "away", "offers_rematch"), False),
}
_YOU: dict[str, Any] = {"mutes": []}
_AUTO = {"play": False}
_RESULT = {"by": [], "counted": False}


def saved_game(document: Any) -> Update:
    """Raises msgspec.ValidationError if it is not an answer of GET /v1/games/ID/events."""
    game = _part(document, "game")
    _fill(game, _VIEW)
    _fill(_part(game, "rules"), _RULES)
    _fill(_part(game, "result"), _RESULT)
    _fill(_part(game, "you"), _YOU)
    _fill(_part(_part(game, "you"), "auto"), _AUTO)
    for seat in _parts(game, "seats"):
        _fill(seat, _SEAT)
    for side in _parts(game, "sides"):
        # Only whether it is 0 is checked, and it is 0 just when the series is.
        _fill(side, {"series_wins": _part(side, "series")})
    return msgspec.convert(document, Update)


def _part(whole: Any, name: str) -> Any:
    return whole.get(name) if isinstance(whole, dict) else None


def _parts(whole: Any, name: str) -> list[Any]:
    return found if isinstance(found := _part(whole, name), list) else []


def _fill(part: Any, defaults: dict[str, Any]) -> None:
    if isinstance(part, dict):
        part.update(defaults | part)
