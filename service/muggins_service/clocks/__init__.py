"""A time limit for each decision."""

from ..jobs.store import Queue
from ..service import Feature, JobKind
from .deadlines import CLOCK, ClockObserver, enforce_deadline

feature = Feature(
    observers=[ClockObserver()], jobs=[JobKind(CLOCK, enforce_deadline, Queue("clocks"))]
)
