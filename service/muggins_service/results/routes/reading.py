from operator import itemgetter

from flask import Response

from ...common import Json
from ...common.cpu import paced
from ...common.paging import LAST_PART, Cursor, Page
from ...common.problems import Problem
from ...common.times import NEVER, SECOND, now
from ...games.table import Table
from ...games.transcripts import CONTENT_TYPE
from ...http.blueprint import Access, Blueprint, client, requester, service
from ...http.paging import LISTS, cursor_in, page_json
from ...http.replies import reply
from ...http.spreadsheets import page_size, reply_csv, wants_csv
from ...people.owners import Requester
from ...people.person import Person
from ...ratelimits.limits import Limit
from ...ratelimits.quotas import Hold, Quota
from .. import schemas
from ..downloads import transcripts_in
from ..history import Wanted, history_page, long_history_page
from ..leagues import PUBLIC, League, find_league
from ..ratings import leaderboard_page
from ..records import record_of
from ..standings import Season, count_played, line_json, named_lines, standings_page
from ..subjects import league_of, named_in, subject_of
from ..waiting import wait_for_results

routes = Blueprint(
    "records", "What outlasts a game: records, history and standings.", needs_database=True
)

PEOPLE_SUMMED = Limit("people in standings between dates", "100000 per minute")
DOWNLOADS = Limit("downloads of games", "20 per minute")
DOWNLOADS_AT_ONCE = Quota(2, "two downloads under way; let one end first", retry_after=5)
_SEATS, _SIDES = 4, 3
_PLAIN = (
    *("seat", "winner", "kind", "reason", "preset", "game_id", "rating_change", "id", "source"),
    *("margin", "game_points"),
)
_HISTORY_COLUMNS = (
    "finished_at",
    *(f"name_{seat}" for seat in range(_SEATS)),
    *(f"score_{side}" for side in range(_SIDES)),
    *_PLAIN,
)
_STANDINGS_COLUMNS = tuple(name for name in schemas.StandingsRow().fields if name != "ref")
_CLUB_PROBLEMS = ("club_not_found", "club_ambiguous")


@routes.get(
    "/v1/leaderboard", query=schemas.LeaderboardQuery, answer=schemas.Leaderboard, limit=LISTS
)
def list_leaderboard(query: Json) -> Response:
    """List the best-rated players

    Everyone who has finished a rated game, the highest first. Provisional ratings come after all
    the others. People and bots are listed apart, unless `kind` is `all`.
    """
    wait_for_results(service(), lambda table: table.options.rated)
    wanted = query["deal"], query["kind"], query["limit"], cursor_in(query)
    return reply(page_json(*service().database.read(leaderboard_page, *wanted)))


@routes.get(
    "/v1/records",
    query=schemas.RecordsQuery,
    answer=schemas.Record,
    access=Access.OPTIONAL,
    problems=_CLUB_PROBLEMS,
    limit=LISTS,
)
def get_record(query: Json) -> Response:
    """See someone's wins and losses

    In all, and against each opponent in order of name. A name with no games has zeros. With an
    account's key and no `name`, it is your own.
    """
    by = requester()
    person, league = subject_of(service(), by, query)
    if person is None:
        person = _own(by)
    _wait_for(person)
    paging = query["limit"], cursor_in(query)
    in_all, page = service().database.read(record_of, person, league, *paging)
    return reply(in_all | page_json(*page))


@routes.get(
    "/v1/history",
    query=schemas.HistoryQuery,
    answer=schemas.History,
    access=Access.OPTIONAL,
    problems=_CLUB_PROBLEMS,
    limit=LISTS,
    csv=True,
)
def list_history(query: Json) -> Response:
    """List finished games

    One person's, the latest first. With no `name`: the whole `club`'s, or the app's, or else all
    your own. With `Accept: text/csv` the answer is a spreadsheet, of up to 1,000 rows unless
    `limit` is given.

    An app's are those outside clubs, unless it names one. With `opponent`, a page looks through at
    most 2,000 rows.
    """
    by = requester()
    wanted = _history_of(by, query)
    paging = page_size(query), cursor_in(query)
    if wants_csv():
        page = long_history_page(service().database, wanted, by.account_id, *paging)
        return reply_csv(_HISTORY_COLUMNS, list(map(_cells, paced(page.items))), page.cursor)
    return reply(page_json(*service().database.read(history_page, wanted, by.account_id, *paging)))


@routes.get(
    "/v1/history.txt",
    query=schemas.TranscriptsQuery,
    answer={"type": "string"},
    content_type="text/plain",
    access=Access.OPTIONAL,
    problems=_CLUB_PROBLEMS,
    limit=DOWNLOADS,
)
def list_transcripts(query: Json) -> Response:
    """Download finished games as text

    The transcript of each game in that history, the latest first, in one streamed file. You get
    public games, your own and your guests', and all of a club that you run. A result that was
    entered has no transcript.
    """
    by = requester()
    wanted = _history_of(by, query)
    is_guest = wanted.person is not None and wanted.person.account_id is None
    sees_all = league_of(service(), by, query)[1] if "club" in query else is_guest
    hold = Hold(DOWNLOADS_AT_ONCE, client())
    hold.take()
    texts = transcripts_in(service(), wanted, by.account_id, client(), sees_all=sees_all)
    headers = {"Content-Disposition": "attachment", "X-Accel-Buffering": "no"}
    response = Response(texts, headers=headers, content_type=CONTENT_TYPE)
    response.call_on_close(hold.release)
    return response


@routes.get(
    "/v1/standings",
    query=schemas.StandingsQuery,
    answer=schemas.Standings,
    access=Access.OPTIONAL,
    problems=_CLUB_PROBLEMS,
    limit=LISTS,
    csv=True,
)
def list_standings(query: Json) -> Response:
    """List the standings

    Of a `club`; with an app's key, of that app's games; with neither, of registered players. The
    order is by game points, wins, spread, plus points, and then wins within a tie of up to four.
    With `Accept: text/csv` the answer is a spreadsheet, of up to 1,000 rows unless `limit` is
    given.

    `name` and `ref` keep only those people's lines. With no `club`, app's key or `verified=true`,
    they are your guests outside clubs, who are in no list.

    Partners each have their side's result, and any tie that is left is in order of name. A
    registered player's game at an app's table is also in the public standings, unless it is in a
    club. A name with no games has no line. Between dates, and between guests outside clubs, a tie
    is broken among the people named alone. With `since` or `until`, the request adds up everyone
    who has played since, so it is slower in a large league.
    """
    by, database = requester(), service().database
    league, runs_it = league_of(service(), by, query)
    named = named_in(by, league, query) if query.keys() & {"name", "ref"} else None
    _wait_for_league(league, has_guests=named is not None)
    period = query.get("since", 0), query.get("until", NEVER)
    league_id = database.read(find_league, league) or 0
    season = Season(league_id, *period, shows_refs=runs_it, hides_banned=league == PUBLIC)
    limit, after = page_size(query), cursor_in(query)
    if named is not None:
        lines = database.read(named_lines, season, named)
        start = after.time if after else 0
        end = start + limit
        page = Page(lines[start:end], Cursor(LAST_PART, end, "") if len(lines) > end else None)
    else:
        if client() and not season.is_all_time:
            cost = database.read(count_played, season, PEOPLE_SUMMED.rate.amount)
            PEOPLE_SUMMED.spend(service(), client(), cost)
        page = database.read(standings_page, season, limit, after)
    items = list(map(line_json, paced(page.items)))
    if wants_csv():
        rows = list(map(itemgetter(*_STANDINGS_COLUMNS), items))
        return reply_csv(_STANDINGS_COLUMNS, rows, page.cursor)
    return reply(page_json(items, page.cursor))


def _history_of(by: Requester, query: Json) -> Wanted:
    league: League | None
    person, league = subject_of(service(), by, query)
    if person is None and league == PUBLIC:
        person, league = _own(by), None
    if person:
        _wait_for(person)
    elif league:
        _wait_for_league(league)
    # Older results may not have been deleted yet.
    since = max(query.get("since", 0), now() - service().settings.keep_history_seconds * SECOND)
    return Wanted(person, league, since, query.get("until", NEVER), query.get("opponent"))


def _own(by: Requester) -> Person:
    if by.player is None or by.app_id:
        by.check_has_owner("read your own results")
        raise Problem.invalid(("name", "is needed, unless you send a player's key"))
    return Person(by.player.name, by.player.id)


def _wait_for(person: Person) -> None:
    def sat_in(table: Table) -> bool:
        return any(x and x.id == person.id for x in map(table.person_in, table.all_seats))

    wait_for_results(service(), sat_in)


def _wait_for_league(league: League, *, has_guests: bool = False) -> None:
    def may_be_in(table: Table) -> bool:
        if league == PUBLIC:
            return has_guests or bool(table.account_ids and not table.options.club)
        return league.has_game(table)

    wait_for_results(service(), may_be_in)


def _cells(row: Json) -> list[object]:
    names, scores = [*row["names"], "", ""][:_SEATS], [*row["scores"], ""][:_SIDES]
    return [row["finished_at"], *names, *scores, *(row[name] for name in _PLAIN)]
