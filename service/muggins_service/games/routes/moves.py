"""A seat's moves. Each answers with the game after the bots and automatic moves that followed."""

from collections.abc import Callable
from typing import NamedTuple

from flask import Response

from muggins_engine import Action, Claim, ClaimAll, Cut, Discard, Done, Go, Muggins, Play, Resign

from ...common import Json
from ...http.blueprint import Access, Blueprint, required_caller, service
from ...http.parsing import idempotency
from ...http.replies import reply
from ..moves import Switches, make_move
from ..schemas import answers, requests
from ..views import update_json
from . import GAME_ID

routes = Blueprint(
    "moves", "Play. `you.actions` in the view says which of these is awaited.", path=GAME_ID
)


class MoveRoute(NamedTuple):
    operation_id: str
    about: str
    body: type[requests.MoveRequest]
    action: Callable[[Json], Action | Switches]
    problems: tuple[str, ...] = ()


_OUT_OF_TURN = ("wrong_phase", "not_your_turn")
_NO_POINTS = (*_OUT_OF_TURN, "card_not_held", "already_claimed", "run_not_longest", "no_score")

MOVES = {
    "cut": MoveRoute(
        "cut_deck",
        "Cut the deck\n\nFor deal, or for the starter.",
        requests.CutRequest,
        lambda body: Cut(body.get("position", 0), body.get("entropy")),
        _OUT_OF_TURN,
    ),
    "discard": MoveRoute(
        "discard_cards",
        "Discard to the crib\n\nSeats discard in any order.",
        requests.DiscardRequest,
        lambda body: Discard(tuple(body["cards"])),
        (*_OUT_OF_TURN, "wrong_discard_count", "card_not_held"),
    ),
    "play": MoveRoute(
        "play_card",
        "Play a card\n\nWhat it scores is pegged at once.",
        requests.PlayRequest,
        lambda body: Play(body["card"]),
        (*_OUT_OF_TURN, "card_not_held", "over_31"),
    ),
    "go": MoveRoute(
        "say_go",
        "Say go\n\nFor when no card fits.",
        requests.MoveRequest,
        lambda body: Go(),
        (*_OUT_OF_TURN, "must_play"),
    ),
    "claim": MoveRoute(
        "claim_points",
        "Claim a group in your hand or crib\n\nEarns every unclaimed combination that the group "
        "forms. A group that earns nothing is refused, at no cost.",
        requests.ClaimRequest,
        lambda body: Claim(tuple(body["cards"]), body.get("kind")),
        _NO_POINTS,
    ),
    "muggins": MoveRoute(
        "call_muggins",
        "Call a group that the counter missed\n\nA wrong call costs nothing.",
        requests.ClaimRequest,
        lambda body: Muggins(tuple(body["cards"]), body.get("kind")),
        _NO_POINTS,
    ),
    "done": MoveRoute(
        "end_count",
        "End a count or a muggins turn\n\nPegs the points found, and without `claim_all` only "
        "those. Send `seen`, so that a second click doesn't end the count of your crib too.",
        requests.DoneRequest,
        lambda body: ClaimAll() if body.get("claim_all") else Done(),
        (*_OUT_OF_TURN, "not_allowed"),
    ),
    "resign": MoveRoute(
        "resign_game",
        "Resign\n\nBefore the first deal this abandons the game, and nobody wins.",
        requests.MoveRequest,
        lambda body: Resign(),
    ),
}
_CHANGE_SEAT = MoveRoute(
    "change_seat",
    "Change your automatic moves\n\nTakes effect at once: turning `count` on in the middle of a "
    "count claims the rest.",
    requests.SeatChangeRequest,
    lambda body: Switches(body["auto"]),
    ("not_allowed",),
)


def _add_route(method: str, name: str, route: MoveRoute) -> None:
    def move(body: Json, game_id: str) -> Response:
        omit = body.pop("omit", None)
        who, action, sent = required_caller(), route.action(body), idempotency(name, body)
        update = make_move(service(), game_id, who, action, body.get("seen"), sent)
        return reply(update_json(update, omit))

    move.__name__, move.__doc__ = route.operation_id, route.about
    routes.route(
        f"/v1/games/<game_id>/{name}",
        methods=[method],
        body=route.body,
        answer=answers.Update,
        access=Access.REQUIRED,
        problems=("seq_ahead", "game_finished", "stale_move", "limit_reached", *route.problems),
        idempotent=True,
    )(move)


for _name, _route in MOVES.items():
    _add_route("POST", _name, _route)
_add_route("PATCH", "seat", _CHANGE_SEAT)
