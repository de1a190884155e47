"""What clients send."""

from typing import Any

from muggins_engine import HAND_KINDS, RULE_VALUES
from muggins_strategy.bots import BOTS

from ...model.codes import parse_code
from ...model.webhooks import parse_secret, parse_url
from . import fields as f
from .fields import Request


class EmptyRequest(Request):
    pass


class RulesRequest(Request):
    """A preset, and any of its fields to change."""

    preset = f.choice("`standard` unless given.", RULE_VALUES["preset"])
    deal = f.choice("How two players are dealt.", RULE_VALUES["deal"])
    target = f.one_of_numbers("The score that wins.", RULE_VALUES["target"])
    crib_flush = f.one_of_numbers("The fewest cards in a crib flush.", RULE_VALUES["crib_flush"])
    muggins = f.Flag("Whether opponents may take the points that a count missed.")
    lurch = f.choice("What a large win is worth.", RULE_VALUES["lurch"])
    next_dealer = f.choice("Who deals first in a rematch.", RULE_VALUES["next_dealer"])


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

    def conflicts(self, loaded: dict[str, Any]) -> dict[str, Any]:
        if "bot" in loaded and "name" in loaded:
            return {"name": ["a bot has its own name; give name or bot, not both"]}
        if "auto" in loaded and "name" not in loaded:
            return {"auto": ["goes with a name; whoever joins sets their own"]}
        return {}


class StackedDealRequest(Request):
    hands = f.Items(f.cards("", 5, 6), "By seat.", 2, 4, required=True)
    crib = f.cards("The cards that the deck gives to the crib, where it gives any.", 0, 2)
    starter = f.card(required=True)


class SetupRequest(Request):
    """A chosen start. It marks the game as `practice`, and such a game is not `recorded`."""

    seed = f.Text("Any text. The same seed and first dealer give the same cards.", 200)
    dealer = f.Whole("The seat that deals first, with no cut.", most=3)
    scores = f.Items(f.Whole("", most=120), "One a side.", 2, 3)
    deals = f.Items(
        f.nested(StackedDealRequest), "The first deals; later ones are shuffled.", 0, 50
    )


class ClockRequest(Request):
    seconds = f.Whole("For each decision.", 1, 14 * 24 * 3600, required=True)
    on_timeout = f.choice(
        "Lose the game, or have that one decision made for you.",
        ("forfeit", "autoplay"),
        load_default="forfeit",
    )


class WebhookRequest(Request):
    """Told of each new decision and of the end. Only to hosts that the operator lists."""

    url = f.parsed(parse_url, "An http or https URL. Redirects are not followed.", required=True)
    secret = f.parsed(parse_secret, "`whsec_` and 16 to 64 random bytes in base64.", required=True)


class CreateGameRequest(Request):
    rules = f.nested(RulesRequest)
    seats = f.Items(f.nested(SeatRequest), "Clockwise. Seat 0 is the host.", 2, 4, required=True)
    recorded = f.Flag(
        "False keeps the game out of all records, and drops it an hour after it ends."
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
    entropy = f.Text("Mixed into every deal. Only with the seat's first cut for deal.", 200)


class DiscardRequest(MoveRequest):
    cards = f.cards("As many as `you.discard_count`.", 0, 6, required=True)


class PlayRequest(MoveRequest):
    card = f.card("One of `you.playable`.", required=True)


class ClaimRequest(MoveRequest):
    cards = f.cards("A group from `show.cards` and the starter.", 1, 5, required=True)
    kind = f.choice("Earn this kind alone.", HAND_KINDS)


class SeatChangeRequest(MoveRequest):
    auto = f.nested(AutoRequest, required=True)


class AfterQuery(Request):
    after = f.Whole("The last `seq` that you have.", as_text=True, load_default=0)


class EventsQuery(AfterQuery):
    wait = f.Whole("Seconds to wait for an event.", most=60, as_text=True, load_default=0)


class StreamQuery(AfterQuery):
    ticket = f.Text("In place of `Authorization`.", 200)


class PageQuery(Request):
    limit = f.Whole("The most items on a page.", 1, 100, as_text=True, load_default=50)
    cursor = f.Text("The `next_cursor` of the page before.", 4000)


class MyGamesQuery(PageQuery):
    waiting = f.Flag("Only the games that await you, or only those that don't.", as_text=True)


class RecordsQuery(PageQuery):
    name = f.name("Whose record.", required=True)
    club = f.name("The `club` that the games were played in, if any.")
    verified = f.Flag(
        "The registered player's record instead of the guests'.", as_text=True, load_default=False
    )


class RegisterRequest(Request):
    name = f.name("Not yet registered by anyone.", required=True)


class ScoreHandRequest(Request):
    cards = f.cards("The hand or the crib.", 4, 4, required=True)
    starter = f.card(required=True)
    crib = f.Flag("Whether the cards are a crib, which matters to a flush.", load_default=False)
    rules = f.nested(RulesRequest)

    def conflicts(self, loaded: dict[str, Any]) -> dict[str, Any]:
        if loaded["starter"] in loaded["cards"]:
            return {"starter": [f"{loaded['starter']} is also in cards"]}
        return {}


class ScorePlayRequest(Request):
    cards = f.cards("The pile since the count was reset, in order.", 1, 13, required=True)


class AdviceRequest(Request):
    rules = f.nested(RulesRequest)
    scores = f.Items(
        f.Whole("", most=120), "Yours, then the opponent's. Without, advice is for points.", 2, 2
    )


class DiscardAdviceRequest(AdviceRequest):
    hand = f.cards(
        "As dealt. Five cards for two players mean the family deal.", 5, 6, required=True
    )
    dealer = f.Flag("Whether the crib is yours.", required=True)
    players = f.Whole("With more than two, `scores` play no part.", 2, 4, load_default=2)


class PlayAdviceRequest(AdviceRequest):
    """A two-player position. Until the count has been reset, `hand` and `pile` are enough."""

    hand = f.cards("The cards that you still hold.", 1, 4, required=True)
    pile = f.cards("Played since the count was reset, in order.", 0, 7, required=True)
    played = f.cards("Yours in this deal, in order, those in the pile included.", 0, 3)
    opponent_played = f.cards("Likewise.", 0, 4)
    dealer = f.Flag("Whether you dealt. Left out, it is worked out from the order of play.")
    starter = f.card("Needed with `scores`.")
    discards = f.cards("What you gave to the crib.", 0, 2)
