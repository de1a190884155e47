"""Telling a client's own server of each decision, and of the end."""

from ..common.times import SECOND
from ..jobs.store import Queue
from ..service import Feature, JobKind
from .delivery import deliver
from .messages import DELIVER, WebhookObserver
from .schemas import routes

feature = Feature(
    routes=[routes],
    observer=WebhookObserver(),
    jobs=[JobKind(DELIVER, deliver, Queue("webhooks", concurrency=100, lease=15 * SECOND))],
)
