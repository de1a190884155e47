from flask import Response

from ..common import Json
from ..common.problems import Problem
from ..common.times import now
from ..games import seating
from ..games.attendance import check_may_play_rated
from ..games.limits import NEW_GAMES
from ..games.options import options_in
from ..games.routes import reply_created
from ..games.schemas.answers import JoinedGame
from ..games.schemas.requests import rules_from
from ..http.blueprint import Access, Blueprint, client, required_account, service
from ..http.parsing import idempotency, required_credential
from ..http.replies import no_content
from ..http.streams import client_socket, listener_until_client_leaves
from ..idempotency import scoped
from ..people.account import BOT, Player
from ..ratelimits.limits import Limit
from ..results.ratings import rating_of
from . import pairings, schemas, seeking
from .matching import Seeker, Terms

routes = Blueprint("seeks", tag="games", needs_database=True)

SEEKS = Limit("seeks", "1200 per minute")
# A stranger may walk away, so there is always a clock.
_CLOCK = {"seconds": 120, "on_timeout": "forfeit"}


@routes.post(
    "/v1/seek",
    body=schemas.SeekRequest,
    status=201,
    answer=JoinedGame,
    access=Access.REQUIRED,
    problems=("forbidden", "not_allowed", "game_not_found", "limit_reached", "seek_ended"),
    limit=SEEKS,
    idempotent=True,
    other_answers={
        204: "Nobody suited within `wait`. Ask again within five seconds to keep your place."
    },
)
def seek_game(body: Json) -> Response:
    """Find an opponent

    With a person's, a bot's or a visitor's key. It answers as a join does once you are paired. An
    account has one seek at a time. Nobody is paired with someone whom either blocks.

    The nearest in rating is chosen, from those whose range fits yours both ways. A seek lasts while
    you keep asking, and five seconds more. A request that is waiting gets `seek_ended` if the
    account stops seeking, or seeks again elsewhere. With an `Idempotency-Key`, a repeat gets the
    same game.
    """
    hosting, player = service(), required_account()
    asked = {name: value for name, value in body.items() if name != "wait"}
    # The key makes it secret, and other terms make it another seek.
    sent = idempotency("seek", asked)
    sent = sent and scoped(sent, f"{required_credential()} {sent.fingerprint.hex()}")
    if not (game_id := pairings.earlier_game(hosting, sent)):
        options = options_in({"rated": body["rated"], "clock": body.get("clock", _CLOCK)})
        terms = Terms(rules_from(body), options)
        seeker = _seeker(player, body, terms)
        NEW_GAMES.check(hosting, client())
        if options.rated and client():
            check_may_play_rated(hosting, player.id)
        with listener_until_client_leaves(client_socket() if body["wait"] else None) as listener:
            waiting = seeker, terms, body["wait"], listener, client()
            pairing = seeking.wait_for_opponent(hosting, player, *waiting)
        if not (pairing and pairings.take(hosting, player, pairing, sent)):
            return no_content()
        game_id = pairing.game_id
        NEW_GAMES.count(hosting, client())
    update, token = pairings.sit_down(hosting, player, game_id, sent)
    return reply_created(update, token=token)


@routes.delete("/v1/seek", status=204, answer=None, access=Access.REQUIRED, limit=SEEKS)
def cancel_seek() -> Response:
    """Stop seeking

    If you have just been paired and have not been shown the game, it is abandoned.
    """
    seeking.cancel(service(), required_account())
    return no_content()


def _seeker(player: Player, body: Json, terms: Terms) -> Seeker:
    if player.is_app:
        raise Problem("forbidden", "An app never sits; seek with a player's key")
    if player.is_visitor and terms.options.rated:
        raise Problem(
            "forbidden", "A rated game is for registered players; register, or drop rated"
        )
    rating = service().database.read(rating_of, player.id, terms.rules.deal)
    return Seeker(
        player.id,
        now(),
        min(max(round(rating.value), 0), schemas.HIGHEST_RATING),
        body.get("min_rating", 0),
        body.get("max_rating", schemas.HIGHEST_RATING),
        is_bot=player.kind == BOT,
        meets_bots=body.get("bots", player.kind == BOT),
        is_public=body["public"],
        auto=seating.switches(terms.rules, terms.options, body.get("auto", {})),
    )
