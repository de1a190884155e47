"""What clients send to start a game and to play it."""

from marshmallow import ValidationError, validates_schema

from muggins_engine import HAND_KINDS, RULE_VALUES, Rules, preset
from muggins_strategy.bots import BOTS

from ...common import Json
from ...http import request_fields as f
from ...http.request_fields import Request
from ..codes import parse_code
from ..options import ON_TIMEOUT, parse_webhook_secret, parse_webhook_url


class RulesRequest(Request):
    """A preset, and any of its fields to change."""

    preset = f.choice("`standard` unless given.", RULE_VALUES["preset"])
    deal = f.choice("How two players are dealt.", RULE_VALUES["deal"])
    target = f.one_of_numbers("The score that wins.", RULE_VALUES["target"])
    crib_flush = f.one_of_numbers("The fewest cards in a crib flush.", RULE_VALUES["crib_flush"])
    muggins = f.Flag("Whether opponents may take the points that a count missed.")
    lurch = f.choice("What a large win is worth.", RULE_VALUES["lurch"])
    next_dealer = f.choice("Who deals first in a rematch.", RULE_VALUES["next_dealer"])


def rules_from(body: Json) -> Rules:
    overrides = dict(body.get("rules", {}))
    return preset(overrides.pop("preset", "standard"), **overrides)


class AutoRequest(Request):
    """Moves for the service to make. A switch that is left out stays as it is."""

    cut = f.Flag("Cut for deal and for the starter.")
    go = f.Flag("Say go when no card fits.")
    count = f.Flag("Count the hand and the crib, and call muggins.")


class SeatRequest(Request):
    """A person (`name`), a `bot`, or with neither an open seat to be taken with the code."""

    name = f.name("Shown as typed. Names differ within a game.")
    bot = f.choice("A house bot.", BOTS)
    auto = f.nested(AutoRequest)

    @validates_schema
    def _check_together(self, seat: Json, **_: object) -> None:
        if "bot" in seat and "name" in seat:
            raise ValidationError("a bot has its own name; give name or bot, not both", "name")
        if "auto" in seat and "name" not in seat:
            raise ValidationError("goes with a name; whoever joins sets their own", "auto")


class StackedDealRequest(Request):
    hands = f.Items(f.cards("", 5, 6), "By seat.", 2, 4, required=True)
    crib = f.cards("The cards that the deck gives to the crib, where it gives any.", 0, 2)
    starter = f.card(required=True)


class SetupRequest(Request):
    """A chosen start. The game is `practice`, and is not recorded even with `recorded: true`."""

    seed = f.text("Any text. The same seed and first dealer give the same cards.", 200)
    dealer = f.Whole("The seat that deals first, with no cut.", most=3)
    scores = f.Items(f.Whole("", most=120), "One a side.", 2, 3)
    deals = f.Items(
        f.nested(StackedDealRequest), "The first deals; later ones are shuffled.", 0, 50
    )


class ClockRequest(Request):
    seconds = f.Whole("For each decision.", 1, 14 * 24 * 3600, required=True)
    on_timeout = f.choice(
        "Lose the game, or have that one decision made for you.",
        ON_TIMEOUT,
        load_default="forfeit",
    )


class WebhookRequest(Request):
    """Told of each new decision and of the end. Only to hosts that the operator lists."""

    url = f.parsed(
        parse_webhook_url, "An http or https URL. Redirects are not followed.", required=True
    )
    secret = f.parsed(
        parse_webhook_secret, "`whsec_` and 16 to 64 random bytes in base64.", required=True
    )


class CreateGameRequest(Request):
    rules = f.nested(RulesRequest)
    seats = f.Items(f.nested(SeatRequest), "Clockwise. Seat 0 is the host.", 2, 4, required=True)
    recorded = f.Flag(
        "False keeps the game out of all records, and drops it an hour after it ends. "
        "A `setup` overrides true: such a game is never recorded."
    )
    public = f.Flag("List the game in the lobby, and show its code to spectators.")
    club = f.name("Keeps these names' records apart from those of the same names elsewhere.")
    clock = f.nested(ClockRequest)
    webhook = f.nested(WebhookRequest)
    setup = f.nested(SetupRequest)


class JoinRequest(Request):
    code = f.parsed(parse_code, "The game's four letters, in either case.", required=True)
    name = f.name("Shown as typed. Names differ within a game.", required=True)
    auto = f.nested(AutoRequest)


class MoveRequest(Request):
    seen = f.Whole(
        "The `seq` of the view that the move was chosen from. If the seat's present decision "
        "opened after that, the move is refused as `stale_move`."
    )


class CutRequest(MoveRequest):
    position = f.Whole("Where to cut, modulo the cards left. 0 unless given.", most=51)
    entropy = f.text("Mixed into every deal. Only with the seat's first cut for deal.", 200)


class DiscardRequest(MoveRequest):
    cards = f.cards("As many as `you.discard_count`.", 0, 6, required=True)


class PlayRequest(MoveRequest):
    card = f.card("One of `you.playable`.", required=True)


class ClaimRequest(MoveRequest):
    cards = f.cards("A group from `show.cards` and the starter.", 1, 5, required=True)
    kind = f.choice("Earn this kind alone.", HAND_KINDS)


class SeatChangeRequest(MoveRequest):
    auto = f.nested(AutoRequest, required=True)
