from flask import Response

from ..common import Json
from ..http.blueprint import Blueprint, service
from ..http.paging import LISTS, cursor_in, page_json
from ..http.replies import reply
from .counting import record_of
from .schemas import Record, RecordsQuery

routes = Blueprint("records", tag="players")


@routes.get("/v1/records", query=RecordsQuery, answer=Record, limit=LISTS)
def get_record(query: Json) -> Response:
    """See someone's wins and losses

    In all, and against each opponent in order of name. A name with no games has zeros.
    """
    whose = query["name"], query.get("club"), query["verified"]
    totals, page = record_of(service(), *whose, query["limit"], cursor_in(query))
    items = [opponent._asdict() | standing._asdict() for opponent, standing in page.items]
    return reply(totals._asdict() | page_json(items, page.cursor))
