"""For load balancers and monitors."""

from flask import Response

from ... import metrics
from ..operations import Blueprint, service
from ..replies import reply
from ..schemas.reference import Health

routes = Blueprint("health", "For load balancers and monitors.")


@routes.operation("GET", "/healthz", answer=Health)
def check_alive() -> Response:
    """Check that the service is alive"""
    return reply({"status": "ok"})


@routes.operation("GET", "/metrics", answer={"type": "string"}, content_type="text/plain")
def get_metrics() -> Response:
    """Read this instance's Prometheus metrics"""
    return Response(metrics.report(), content_type="text/plain; version=0.0.4; charset=utf-8")


@routes.operation("GET", "/readyz", answer=Health, problems=("unavailable",))
def check_ready() -> Response:
    """Check that the service can reach Redis"""
    service().store.connection.call_primaries("PING")
    return reply({"status": "ok"})
