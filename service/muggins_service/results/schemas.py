from marshmallow import ValidationError, validates_schema

from muggins_engine import RULE_VALUES

from ..common import Json
from ..common.times import DAY, now
from ..games.schemas.answers import Rating
from ..games.schemas.requests import PoolQuery, RulesRequest
from ..games.table import WINS
from ..http import request_fields as f
from ..http.answer_fields import Answer, flag, many, number, one, text, time, whole, word
from ..http.paging import PageQuery
from ..http.periods import Moment, PeriodQuery
from .outcomes import TARGET
from .ratings import BOARDS
from .scoring import ENDINGS, FORFEIT, SOURCES

MAX_NAMES = 50


_CLUB = "The name, `id` or `link` of the club that the games were played in, if any."


class PersonQuery(f.Request):
    name = f.name("A guest's, or with an account's key its own.")
    ref = f.ref("In place of `name`: your own id for a guest.")
    club = f.name(_CLUB)
    verified = f.Flag(
        "True for the registered player of that `name`. False for the guest, even if it is your "
        "account's name.",
        as_text=True,
    )

    @validates_schema
    def _check_together(self, query: Json, **_: object) -> None:
        if "ref" in query and ("name" in query or query.get("verified")):
            raise ValidationError("is for a guest, in place of a name", "ref")


class RecordsQuery(PageQuery, PersonQuery):
    pass


class WinsAndLosses(Answer):
    wins = whole()
    losses = whole()
    games_won = whole("Wins by their worth: a lurch counts as two.")
    games_lost = whole()


class Rivalry(WinsAndLosses):
    """The record against one opponent."""

    name = text()
    bot = text("Which bot the opponent is, if it is one.", null=True)
    verified = flag("Whether the opponent is a registered player.")


class Record(WinsAndLosses):
    items = many(Rivalry)
    next_cursor = text("The `cursor` for the next page; null on the last.", null=True)


class TranscriptsQuery(PersonQuery, PeriodQuery):
    pass


class HistoryQuery(PageQuery, PersonQuery, PeriodQuery):
    opponent = f.name("Only games against this name. A page may be short, or even empty.")


class HistoryRow(Answer):
    id = text("The result's.")
    source = word(SOURCES, "Whether it was played here, or entered from elsewhere.")
    finished_at = time()
    names = many(text(), "By seat. With four, seats 0 and 2 are side 0.")
    house_bots = many(whole(), "The seats that house bots had.")
    seat = whole("That of the person whose history this is; null in a whole club's.", null=True)
    scores = many(whole(), "By side.")
    winner = whole("A side. Null if both sides of a tournament's game lost.", null=True)
    kind = word(WINS, null=True)
    reason = word(ENDINGS, "A `forfeit` is a plain win by 10, and `withdrawn` by 10 or the lead.")
    margin = whole("What the winner is counted as having won by.")
    game_points = whole("The winner's: 2, or 3 for a win by 31 or more.")
    preset = word(RULE_VALUES["preset"])
    rated = flag("Whether it moved ratings.")
    club_id = text("Shown where a club's results were asked for or changed.", null=True)
    rating_change = number("For this person; null unless the game was rated.", null=True)
    game_id = text(
        "Null unless the game is public, or the key is that of one of its players or of its app. "
        "An entered result has no game, and a forfeit may have none.",
        null=True,
    )
    tournament_id = text("Shown in a club's results, and to the same keys as `game_id`.", null=True)


class OutcomeRequest(f.Request):
    """`scores`; or for a walkover, `reason` and `winner`."""

    scores = f.Items(
        f.Whole("", most=999), "By side. Points counted past the last hole are dropped.", 2, 3
    )
    reason = f.choice("`forfeit` for a walkover, which is a plain win by 10.", (TARGET, FORFEIT))
    winner = f.Whole("The side that has the walkover.", most=2)
    finished_at = Moment("When it was played: a date in UTC, or a time. Now, unless given.")

    @validates_schema
    def _check_played(self, asked: Json, **_: object) -> None:
        # A day's grace, for today's date where that is ahead of UTC.
        if not 0 < asked.get("finished_at", 1) <= now() + DAY:
            raise ValidationError("must be after 1970, and not in the future", "finished_at")


_NAMES = "By seat. With four, seats 0 and 2 are side 0."


class AmendResultRequest(OutcomeRequest):
    names = f.Items(f.name(""), _NAMES, 2, 4)
    rules = f.nested(RulesRequest)


class EnterResultRequest(AmendResultRequest):
    club = f.name("Its name or `id`. A new name makes a new club.", required=True)
    names = f.Items(f.name(""), _NAMES, 2, 4, required=True)


class History(Answer):
    items = many(HistoryRow)
    next_cursor = text("The `cursor` for the next page; null on the last.", null=True)


class StandingsQuery(PageQuery, PeriodQuery):
    club = f.name(_CLUB)
    name = f.Items(f.name(""), "Only these people's lines. Repeat it for each.", 1, MAX_NAMES)
    ref = f.Items(f.ref(""), "The same for guests who have a `ref`.", 1, MAX_NAMES)
    verified = f.Flag("With `name`: only the registered players of those names.", as_text=True)


class StandingsRow(Answer):
    name = text()
    verified = flag("Whether this is a registered player.")
    games = whole()
    wins = whole()
    losses = whole()
    skunks = whole("Wins that the game's rules made a skunk, a double skunk or a lurch.")
    skunked = whole("Such losses.")
    game_points = whole("2 for a win, and 3 for one by 31 points or more.")
    spread = whole("Points won by, less points lost by.")
    plus_points = whole("Points won by.")
    hand = number("The mean of the points pegged for a hand.", null=True)
    crib = number("The same for a crib.", null=True)
    pegging = number("The mean of the points pegged in a deal's play.", null=True)
    ref = text("Shown to the owner of a guest who has one.", optional=True)


class Standings(Answer):
    items = many(StandingsRow)
    next_cursor = text("The `cursor` for the next page; null on the last.", null=True)


class LeaderboardQuery(PageQuery, PoolQuery):
    kind = f.choice("People, bots, or `all` together.", BOARDS, load_default="person")


class LeaderboardRow(Answer):
    place = whole("From 1. Equal ratings share one.")
    name = text()
    kind = word(("person", "bot"))
    rating = one(Rating)


class Leaderboard(Answer):
    items = many(LeaderboardRow)
    next_cursor = text("The `cursor` for the next page; null on the last.", null=True)
