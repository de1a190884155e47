"""For load balancers and monitors."""

from flask import Response

from ..operations import Blueprint, service
from ..replies import reply
from ..schemas.reference import Health

routes = Blueprint("health", "For load balancers and monitors.")


@routes.operation("GET", "/healthz", answer=Health)
def check_alive() -> Response:
    """Check that the service is alive"""
    return reply({"status": "ok"})


@routes.operation("GET", "/readyz", answer=Health, problems=("unavailable",))
def check_ready() -> Response:
    """Check that the service can reach Redis"""
    service().store.connection.call("PING")
    return reply({"status": "ok"})
