from ..http import request_fields as f
from ..http.answer_fields import Answer, flag, many, number, text, whole
from ..http.paging import PageQuery
from ..http.periods import PeriodQuery


class StandingsQuery(PageQuery, PeriodQuery):
    club = f.name("The `club` that the games were played in, if any.")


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
