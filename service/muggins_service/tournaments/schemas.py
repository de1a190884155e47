from typing import Any

from marshmallow import ValidationError, validates_schema

from ..common import Json
from ..common.times import DAY, MINUTE, now
from ..games.codes import parse_code
from ..games.schemas.answers import Allow, Clock, Rules
from ..games.schemas.requests import MAX_TAG_LENGTH, AutoRequest, SeatRequest, TermsRequest
from ..http import request_fields as f
from ..http.answer_fields import Answer, flag, many, one, text, time, whole, word
from ..http.paging import PageQuery
from ..http.periods import Moment
from ..results.schemas import OutcomeRequest
from ..results.scoring import ENDINGS
from .tournament import (
    BOARDS,
    ENTRANT_STATUSES,
    FORMATS,
    KNOCKOUT,
    MAX_ENTRANTS,
    PLAYS,
    ROUND_ROBIN,
    STATUSES,
    TIEBREAK,
)

_BEST_OF = (1, 3, 5, 7)
_MOST_GAMES = 1000
_GAME = "In a match: an index into its `scores`. "
_LONGEST_NOTICE, _JUST_NOW = 366 * DAY, 5 * MINUTE


class StartTime(Moment):
    """The word `none` stands for no time, since null means the same as leaving a field out."""

    def _deserialize(self, value: Any, attr: str | None, data: Any, **kwargs: Any) -> Any:
        if isinstance(value, str) and value.strip().lower() == "none":
            return None
        moment = super()._deserialize(value, attr, data, **kwargs)
        if not -_JUST_NOW < moment - now() < _LONGEST_NOTICE:
            raise ValidationError("must be in the coming year; a time with no offset is in UTC")
        return moment


class PartnerRequest(SeatRequest):
    """One of a `name`, an `invite` and a house `bot`."""

    name = f.name(
        "Shown as typed. With your own key and name, the entrant is `verified`. On a club's "
        "boards it means the member who has it."
    )
    invite = f.name("A registered player, who plays only if they accept before the start.")

    @validates_schema
    def _check_named(self, entrant: Json, **_: object) -> None:
        if not entrant.keys() - {"partner"}:
            raise ValidationError("needs a name, an invite or a bot; for a code, set open")


class EntrantRequest(PartnerRequest):
    """One of a `name`, an `invite` and a house `bot`; and in a pair, the `partner`."""

    partner = f.nested(PartnerRequest)


class TournamentChangeRequest(f.Request):
    open = f.Flag("Whether others can enter with its `code`. The start closes it.")
    approval = f.Flag("Whether such an entry is `pending` until the organiser approves it.")
    starts_at = StartTime("When it starts by itself, in RFC 3339; or `none`.")


class PlayoffRequest(f.Request):
    """A knockout among the best of the round robin."""

    qualifiers = f.Whole("The top quarter, rounded up, unless given.", 2, MAX_ENTRANTS)
    best_of = f.one_of_numbers("Games in each pairing; 1 unless given.", _BEST_OF)


class StartRequest(f.Request):
    games = f.Whole(
        "In a round robin, for each entrant. Unless given, everyone meets once.", 1, _MOST_GAMES
    )


class CreateTournamentRequest(StartRequest, TermsRequest, TournamentChangeRequest):
    name = f.line("What it is called.", 80, required=True)
    format = f.choice(
        "An evening in which all play alike, or a knockout.", FORMATS, load_default=ROUND_ROBIN
    )
    entrants = f.Items(
        f.nested(EntrantRequest),
        "In the order of their seeds. Two at least, unless you give `open`.",
        0,
        MAX_ENTRANTS,
        load_default=(),
    )
    play = f.choice("With `boards`, no games are dealt: you enter their results.", PLAYS)
    partners = f.Flag("Each entrant is a pair, and each game has four seats.")
    tag = f.line(
        "Any text to find it by in `/v1/me/tournaments`. Its games have it.", MAX_TAG_LENGTH
    )
    best_of = f.one_of_numbers("In a knockout, games in each pairing; 1 unless given.", _BEST_OF)
    playoff = f.nested(PlayoffRequest)

    @validates_schema
    def _check_together(self, asked: Json, **_: object) -> None:
        if len(asked["entrants"]) < 2 and not asked.keys() & {"open", "approval"}:
            raise ValidationError("must have two at least, unless you give open", "entrants")
        for name in ("rated", "clock", "webhook") if asked.get("play") == BOARDS else ():
            if asked.get(name):
                raise ValidationError("is for games that are played here, not on boards", name)
        if asked.get("partners") and asked.get("rated"):
            raise ValidationError("is for two players, not for partners", "rated")
        for name in ("games", "playoff") if asked["format"] == KNOCKOUT else ("best_of",):
            if name in asked:
                raise ValidationError(f"is not for the format {asked['format']}", name)
        if "join_seconds" in asked.get("clock", {}):
            raise ValidationError("has no join_seconds here, since seats are never open", "clock")


class AcceptEntryRequest(f.Request):
    auto = f.nested(AutoRequest)


class EnterRequest(AcceptEntryRequest):
    name = f.name("Shown as typed. Names differ within a tournament.", required=True)
    ref = f.ref("Your own id for this guest, as for a seat.")
    partner = f.name("In a pair: who you play with. Online, they then join under that name.")
    code = f.parsed(
        parse_code,
        "If it is given, it must be the tournament's. Once entries have closed, it is needed to "
        "take a place that is held in your name.",
    )


class ApproveRequest(f.Request):
    entrant = f.Whole("An index into `entrants`.", required=True)


class PairingResultRequest(OutcomeRequest):
    """`scores`; or for a walkover, `reason` and `winner`. With no `winner`, both lose."""

    scores = f.Items(f.Whole("", most=999), "In the order of the pairing's `entrants`.", 2, 2)
    winner = f.Whole("Who has the walkover: 0 or 1, in that same order.", most=1)
    game = f.Whole(_GAME + "Unless given, the one that awaits a result, or else the last.", most=6)
    entrants = f.Items(f.Whole(""), "If given, they must be the pairing's, as a check.", 2, 2)


class PairingGameQuery(f.Request):
    game = f.Whole(_GAME + "The last, unless given.", most=6, as_text=True)


class WithdrawRequest(f.Request):
    entrant = f.Whole("For the organiser: an index into `entrants`.")


class TournamentQuery(f.Request):
    omit = f.choice("Leave `entrants`, `pairings` and `standings` empty.", ("lists",))


class MyTournamentsQuery(PageQuery):
    invited = f.Flag("Only those that await your answer.", as_text=True, load_default=False)
    tag = f.line("Only those that you created with this very `tag`.", MAX_TAG_LENGTH)


class Entrant(Answer):
    name = text("A pair's is both names, as in `Ann & Bob`.")
    names = many(text(), "One, or a pair's two.")
    kind = word(("person", "bot"), "`bot` is a house bot or a bot's account.")
    bot = text("Which house bot it is, if it is one.", null=True)
    verified = flag("Whether it is a registered player.")
    status = word(
        ENTRANT_STATUSES,
        "`invited` awaits an answer or a partner, and `pending` the organiser's approval. To "
        "decline, or to be either at the start, is to withdraw.",
    )
    approvable = flag("Whether the organiser's approval would let them in, or back in.")


class Pairing(Answer):
    """Two entrants' game in a round robin, or their match in a knockout. A bye has none."""

    round = whole("From 1. A playoff's follow on from the round robin's.")
    stage = word((*FORMATS, TIEBREAK), "A `tiebreak` is one game between two who ended level.")
    entrants = many(whole(null=True), "Indexes into `entrants`, by side. Null until it is known.")
    status = word(("waiting", "playing", "finished"), "On boards, `playing` awaits its result.")
    table = whole("On boards: where it is played, from 1.", null=True)
    dealer = whole("Who deals first in its first game: 0 or 1. Null if they cut.", null=True)
    game_ids = many(text(), "A forfeit may have none.")
    scores = many(many(whole(), null=True), "By game and side. Null for one that was not played.")
    winners = many(whole(null=True), "By game: a side, or null if both lost.")
    margins = many(whole(), "By game: what its winner is counted as having won by.")
    reasons = many(word(ENDINGS), "By game: how it ended.")
    reports = many(many(whole(), null=True), "By side: scores that await the other's agreement.")
    corrected = flag("Whether one of its results has been amended or voided.")
    wins = many(whole(), "By side.")
    winner = whole("An index into `entrants`. Null until the end, or if both lost.", null=True)
    feeds = whole("The index of the pairing that the winner goes on to.", null=True)


class ScoreCard(Answer):
    place = whole("From 1. Those whom nothing parts share one.")
    entrant = whole("An index into `entrants`.")
    name = text()
    games = whole()
    wins = whole()
    game_points = whole("2 for a win, and 3 for one by 31 or more.")
    spread = whole("The margins of its wins, less those of its losses.")
    plus_points = whole("The margins of its wins alone.")


class Playoff(Answer):
    qualifiers = whole("Null for the top quarter.", null=True)
    best_of = whole()


class YourPart(Answer):
    organiser = flag()
    entrant = whole("An index into `entrants`.", null=True)
    status = word(ENTRANT_STATUSES, "Yours as an entrant.", null=True)
    game_id = text("The game that you have to play now.", null=True)


class Tournament(Answer):
    id = text("Whoever has it can watch, and can enter while there is a `code`.")
    name = text()
    format = word(FORMATS)
    status = word(STATUSES)
    play = word(PLAYS)
    partners = flag("Whether each entrant is a pair.")
    code = text("While anyone may enter.", null=True)
    room_code = text(
        "The same letters, for those who take part, until the end. With them a television finds "
        "it, and a player takes a place that is held in their name.",
        null=True,
    )
    approval = flag("Whether an entry by the code needs the organiser's approval.")
    starts_at = time("When it will start by itself.", null=True)
    tag = text("Always null for a spectator.", null=True)
    games = whole("In a round robin, for each entrant. It may be null until the start.", null=True)
    best_of = whole("In a knockout.", null=True)
    playoff = one(Playoff, null=True)
    rules = one(Rules)
    clock = one(Clock, null=True)
    allow = one(Allow)
    rated = flag()
    club = text("Always null for a spectator.", null=True)
    club_id = text("That club's `id`.", null=True)
    organiser = text("The name of the account that created it, if one did.", null=True)
    app = text("The name of the app that runs it, if one does.", null=True)
    entrants = many(Entrant)
    pairings = many(Pairing, "Empty until the start.")
    standings = many(ScoreCard, "Of the round robin alone. In a knockout, by the round reached.")
    winner = whole("An index into `entrants`, once it is over, if anyone has won it.", null=True)
    winner_name = text("That entrant's `name`.", null=True)
    you = one(YourPart, "Null for a spectator.", null=True)
    created_at = time()
    finished_at = time(null=True)
    expires_at = time(
        "Null while it is being played, and a hundred years on if it is kept for good.", null=True
    )


class EnteredTournament(Answer):
    tournament = one(Tournament)
    token = text("Shown only here. An entrant's plays all their games.")


class CreatedTournament(EnteredTournament):
    token = text("The organiser's. Shown only here.")
    tokens = many(text(null=True), "By entrant: one for each that was given by `name`.")
    partner_tokens = many(text(null=True), "The same for their partners.")


class AddedEntrant(Answer):
    tournament = one(Tournament)
    token = text("For someone who was given by `name`. Shown only here.", null=True)
    partner_token = text("The same for their partner.", null=True)


class Tournaments(Answer):
    items = many(Tournament, "With `entrants`, `pairings` and `standings` left empty.")
    next_cursor = text("The `cursor` for the next page; null on the last.", null=True)
