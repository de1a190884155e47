from flask import Response

from ..common.problems import Problem
from ..games.codes import parse_code
from ..games.commit import closed_status
from ..games.join import code_not_found, table_with_code
from ..games.limits import count_right_code, count_wrong_code
from ..games.store.codes import CodeStore
from ..games.views import view_json
from ..http.blueprint import Blueprint, PathParameter, client, service
from ..http.paging import LISTS
from ..http.replies import reply
from .schemas import SHOWN_WHILE_OPEN, Code

routes = Blueprint(
    "codes",
    tag="games",
    path=PathParameter("code", "Its letters, in either case.", "code_not_found"),
)


@routes.get("/v1/codes/<code>", answer=Code, limit=LISTS)
def get_code(code: str) -> Response:
    """See whose game a code is

    A code that has closed is remembered for an hour. One that is not known counts as a wrong code,
    as it would in a join.
    """
    try:
        code = parse_code(code)
    except ValueError as error:
        raise Problem.invalid(("code", str(error))) from None
    table = table_with_code(service(), code)
    if table and table.open_code == code:
        count_right_code(service(), client(), table)
        view = view_json(table, None)
        shown = {name: view[name] for name in SHOWN_WHILE_OPEN}
        return reply(
            {"status": "open", "kind": "game", "names": [x.name for x in table.seats], **shown}
        )
    status = closed_status(table) if table else service().store(CodeStore).closed_as(code)
    if status is None:
        count_wrong_code(service(), client(), code)
        raise code_not_found(code)
    return reply(
        {"status": status, "kind": "game", "names": None, **dict.fromkeys(SHOWN_WHILE_OPEN)}
    )
