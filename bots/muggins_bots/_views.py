"""A seat's view as the engine has it, and as the client does."""

from dataclasses import fields
from datetime import UTC, datetime
from typing import Any, TypeVar

import msgspec

import muggins_client as api
import muggins_engine as engine

T = TypeVar("T")

# The parts of a view that only a service has.
_HOSTING = {
    **dict.fromkeys(("code", "club", "app", "tag", "metadata", "clock", "deadline", "commitment")),
    **dict.fromkeys(("first_dealer", "finished_at", "tournament_id", "previous_id", "rematch_id")),
    "away_seconds": None,
    **dict.fromkeys(("public", "recorded", "rated"), False),
    "id": "",
    "code_length": 4,
    "practice": True,
    "allow": api.Allow(hints=True, auto_count=True),
    "on_leave": "resign",
    "created_at": datetime.min.replace(tzinfo=UTC),
    "expires_at": datetime.max.replace(tzinfo=UTC),
}
_GUEST = dict.fromkeys(("kind", "bot", "rating", "stands_in_for")) | dict.fromkeys(
    ("verified", "invited", "left", "away", "offers_rematch"), False
)
_RULES = [field.name for field in fields(engine.Rules)]


def engine_view(view: api.View | engine.View) -> engine.View:
    """The engine's view of the same position."""
    if isinstance(view, engine.View):
        return view
    you, show = view.you, view.show
    claimed = tuple(_as(engine.Combination, each) for each in show.claimed) if show else ()
    return _as(
        engine.View,
        view,
        phase=engine.Phase(view.phase),
        rules=engine.Rules(*(getattr(view.rules, name) for name in _RULES)),
        seats=tuple(_as(engine.SeatView, seat) for seat in view.seats),
        sides=tuple(_as(engine.SideView, side) for side in view.sides),
        show=show and _as(engine.ShowView, show, claimed=claimed),
        you=you and _as(engine.OwnView, you, auto=_as(engine.Auto, you.auto)),
        result=view.result and _as(engine.Result, view.result),
    )


def player_view(view: engine.View) -> api.PlayerView:
    """What a service would show the seat, if this were a practice game there."""
    if view.you is None:
        raise ValueError("a spectator has no seat; make the view with a seat's number")
    shown = _plain(view) | {
        "phase": view.phase.value,
        "seats": [
            {"name": seat_name(number), **_GUEST, **seat._asdict()}
            for number, seat in enumerate(view.seats)
        ],
        "you": {"mutes": (), **_plain(view.you)},
        "sides": [{"series": 0, "series_wins": 0, **side._asdict()} for side in view.sides],
        "result": view.result and {"by": (), "counted": False, **view.result._asdict()},
    }
    return msgspec.convert(shown | _HOSTING, api.PlayerView, from_attributes=True)


def _plain(value: Any) -> Any:
    """With dicts for named tuples, which msgspec would take for arrays."""
    if hasattr(value, "_asdict"):
        return {name: _plain(each) for name, each in value._asdict().items()}
    return tuple(map(_plain, value)) if isinstance(value, tuple) else value


def seat_name(number: int) -> str:
    return "ABCD"[number]


def _as(kind: type[T], like: object, **given: Any) -> T:
    """A named tuple with the fields of `like`, but for those that are given."""
    names: tuple[str, ...] = kind._fields  # type: ignore[attr-defined]
    return kind(*(given[name] if name in given else getattr(like, name) for name in names))
