"""Registered players and apps."""

from datetime import datetime

from .base import Answer
from .games import Rating


class AccountWebhook(Answer, frozen=True):
    url: str
    events: tuple[str, ...] | None


class Account(Answer, frozen=True):
    name: str
    kind: str
    created_at: datetime
    blocked: tuple[str, ...]
    webhook: AccountWebhook | None
    rating: Rating | None


class RegisteredPlayer(Answer, frozen=True):
    name: str
    kind: str
    created_at: datetime
    online: bool
    rating: Rating
