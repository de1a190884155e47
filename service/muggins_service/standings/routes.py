from operator import itemgetter

from flask import Response

from ..common import Json
from ..common.cpu import paced
from ..common.times import NEVER
from ..http.blueprint import Access, Blueprint, account, client, service
from ..http.paging import LISTS, cursor_in, page_json
from ..http.replies import reply
from ..http.spreadsheets import page_size, reply_csv, wants_csv
from .counting import league_of
from .named import named_lines
from .reading import page_from, standings_page
from .schemas import Standings, StandingsQuery, StandingsRow
from .totals import totals_json

routes = Blueprint("standings", tag="records")

_COLUMNS = tuple(StandingsRow().fields)


@routes.get(
    "/v1/standings",
    query=StandingsQuery,
    answer=Standings,
    access=Access.OPTIONAL,
    limit=LISTS,
    csv=True,
)
def list_standings(query: Json) -> Response:
    """List the standings

    Of a `club`; with an app's key, of that app's games; with neither, of registered players. The
    order is by game points, wins, spread, plus points, and then wins within a tie of up to four.
    A time in `since` or `until` is rounded down to the quarter of an hour. With `Accept: text/csv`
    the answer is a spreadsheet, of up to 1,000 rows unless `limit` is given.

    `name` keeps only those people's lines. With no `club`, app's key or `verified=true`, the names
    are those of guests outside clubs, who are in no list and whose ties stay in order of name.
    """
    asker, span = account(), (query.get("since", 0), query.get("until", NEVER))
    app_id, club = asker.id if asker and asker.is_app else None, query.get("club")
    limit, after = page_size(query), cursor_in(query)
    if "name" in query:
        lines = named_lines(service(), query["name"], app_id, club, query["verified"], span)
        start = after.time if after else 0
        page = page_from(lines[start:], start, limit)
    else:
        page = standings_page(service(), league_of(app_id, club), span, limit, after, client())
    items = [line.entrant._asdict() | totals_json(line.totals) for line in paced(page.items)]
    if wants_csv():
        return reply_csv(_COLUMNS, [itemgetter(*_COLUMNS)(item) for item in items], page.cursor)
    return reply(page_json(items, page.cursor))
