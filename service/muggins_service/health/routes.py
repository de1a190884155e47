import os

from flask import Response
from prometheus_client import REGISTRY, CollectorRegistry, generate_latest
from prometheus_client.multiprocess import MultiProcessCollector

from ..http.answer_fields import Answer, text
from ..http.blueprint import Access, Blueprint, service
from ..http.replies import reply
from ..ratelimits.limits import Limit
from .store import HealthStore

routes = Blueprint("health", "For load balancers and monitors.")

SCRAPES = Limit("requests for metrics", "120 per minute")


class Health(Answer):
    status = text("`ok`.")


@routes.get("/healthz", answer=Health, access=Access.UNGUARDED, logged=False)
def check_alive() -> Response:
    """Check that the service is alive"""
    return reply({"status": "ok"})


@routes.get(
    "/metrics", answer={"type": "string"}, content_type="text/plain", limit=SCRAPES, logged=False
)
def get_metrics() -> Response:
    """Read this instance's Prometheus metrics"""
    registry = REGISTRY
    # Workers write their metrics to files in this folder, so that any one can report them all.
    if "PROMETHEUS_MULTIPROC_DIR" in os.environ:
        MultiProcessCollector(registry := CollectorRegistry())  # type: ignore[no-untyped-call]
    content_type = "text/plain; version=0.0.4; charset=utf-8"
    return Response(generate_latest(registry), content_type=content_type)


@routes.get(
    "/readyz", answer=Health, access=Access.UNGUARDED, problems=("unavailable",), logged=False
)
def check_ready() -> Response:
    """Check that the service can reach Redis, and that Redis takes writes"""
    service().store(HealthStore).check_writable()
    return reply({"status": "ok"})
