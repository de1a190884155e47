"""Time limits: for each decision, with a reminder before it, and for filling the seats."""

from ..jobs.store import Queue
from ..service import Feature, JobKind
from .deadlines import CLOCK, ClockObserver, enforce_deadline
from .joining import JOIN_BY, JoiningObserver, abandon_if_unfilled
from .reminders import REMIND, ReminderObserver, remind

_QUEUE = Queue("clocks")

feature = Feature(
    observers=[ClockObserver(), ReminderObserver(), JoiningObserver()],
    jobs=[
        JobKind(CLOCK, enforce_deadline, _QUEUE),
        JobKind(REMIND, remind, _QUEUE),
        JobKind(JOIN_BY, abandon_if_unfilled, _QUEUE),
    ],
)
