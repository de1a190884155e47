"""Registered players and apps."""

from datetime import datetime

from .base import Answer


class AccountWebhook(Answer, frozen=True):
    url: str
    events: tuple[str, ...] | None


class Account(Answer, frozen=True):
    name: str
    kind: str
    created_at: datetime
    blocked: tuple[str, ...]
    webhook: AccountWebhook | None


class RegisteredPlayer(Answer, frozen=True):
    name: str
    kind: str
    created_at: datetime
    online: bool
