"""Deleting a game, and erasing a person or an app from everything."""

from ..service import Feature, JobKind
from .erasing import ERASE, carry_on_erasing
from .latecomers import CHECK_SEATS, LatecomerObserver, erase_latecomers
from .routes import routes

feature = Feature(
    routes=[routes],
    observers=[LatecomerObserver()],
    jobs=[JobKind(ERASE, carry_on_erasing), JobKind(CHECK_SEATS, erase_latecomers)],
)
