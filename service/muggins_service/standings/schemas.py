from ..http import request_fields as f
from ..http.answer_fields import Answer, flag, many, number, text, whole
from ..http.paging import PageQuery
from ..http.periods import PeriodQuery

MAX_NAMES = 50


class StandingsQuery(PageQuery, PeriodQuery):
    club = f.name("The `club` that the games were played in, if any.")
    name = f.Items(f.name(""), "Only these people's lines. Repeat it for each.", 1, MAX_NAMES)
    verified = f.Flag(
        "With `name`: only the registered players of those names.", as_text=True, load_default=False
    )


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


class Standings(Answer):
    items = many(StandingsRow)
    next_cursor = text("The `cursor` for the next page; null on the last.", null=True)
