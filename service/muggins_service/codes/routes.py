from flask import Response

from ..common.problems import Problem
from ..games.codes import parse_code
from ..games.commit import closed_status
from ..games.join import code_not_found, table_with_code
from ..games.limits import count_right_code, count_wrong_code
from ..games.reading import find_game
from ..games.store.codes import EXPIRED, FULL, GAME, Closed, CodeStore
from ..games.views import view_json
from ..http.blueprint import Blueprint, PathParameter, client, service
from ..http.paging import LISTS
from ..http.replies import reply
from ..service import Service
from .schemas import SHOWN_WHILE_OPEN, Code

routes = Blueprint(
    "codes",
    tag="games",
    path=PathParameter("code", "Its letters, in either case.", "code_not_found"),
)


@routes.get("/v1/codes/<code>", answer=Code, limit=LISTS)
def get_code(code: str) -> Response:
    """See whose game or tournament a code is

    A game's code that has closed is remembered for an hour. A tournament's goes on giving its `id`
    until it is over, for a television. One that is not known counts as a wrong code, as in a join.
    """
    try:
        code = parse_code(code)
    except ValueError as error:
        raise Problem.invalid(("code", str(error))) from None
    hosting = service()
    table = table_with_code(hosting, code)
    if table and table.open_code == code:
        count_right_code(hosting, client(), is_public=table.options.public)
        view = view_json(table, None)
        shown = {name: view[name] for name in SHOWN_WHILE_OPEN}
        # Whoever sits down becomes a member, unless the game is public or an app's.
        shown["club"] = None if table.options.public or table.app else table.options.club
        return _reply("open", GAME, names=[seat.name for seat in table.seats], **shown)
    for feature in hosting.features:
        if feature.open_with_code and (found := feature.open_with_code(hosting, code)):
            count_right_code(hosting, client(), is_public=False)
            return _reply(**found)
    if table:
        return _reply(closed_status(table), GAME)
    if closed := hosting.store(CodeStore).closed_as(code):
        return _reply(_present_status(hosting, closed), closed.kind)
    count_wrong_code(hosting, client(), code)
    raise code_not_found(code)


def _present_status(hosting: Service, closed: Closed) -> str:
    """A game that was full when its code closed may be over by now."""
    if (closed.status, closed.kind) != (FULL, GAME) or not closed.owner:
        return closed.status
    loaded = find_game(hosting, closed.owner)
    return closed_status(loaded.table) if loaded else EXPIRED


def _reply(status: str, kind: str, **shown: object) -> Response:
    return reply(dict.fromkeys(Code().fields) | {"status": status, "kind": kind, **shown})
