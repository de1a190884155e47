"""A hosted game: how it starts, moves, is stored and is shown. Features build on this."""

from ..jobs.store import Queue
from ..service import Feature, JobKind
from .observers import FORGET, NOTIFY, NOTIFY_END, forget_when_expired, notify_if_committed
from .routes import games, moves
from .store.games import EXPORT_RULE

feature = Feature(
    routes=[games.routes, moves.routes],
    jobs=[
        JobKind(NOTIFY, notify_if_committed),
        JobKind(NOTIFY_END, notify_if_committed, Queue("endings")),
        JobKind(FORGET, forget_when_expired),
    ],
    exports=[EXPORT_RULE],
)
