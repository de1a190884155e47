"""Limits on what an address may hold of one worker at a time, such as open streams."""

from collections import Counter
from typing import Self

from ..common.problems import Problem
from .limits import AppClient


class Quota:
    """`advice` ends the sentence "Your address has …". A client of None has no limits.

    An app's allowance multiplies what its address may hold.
    """

    def __init__(self, most: int, advice: str, retry_after: int = 1) -> None:
        self.most, self._advice, self._retry_after = most, advice, retry_after
        self._held = Counter[str]()

    def check(self, client: str | None, amount: int = 1) -> None:
        most = self.most * ((client.allowance or 1) if isinstance(client, AppClient) else 1)
        # One that holds nothing is never refused, so that waiting always helps.
        if (held := self.held_by(client)) and held + amount > most:
            detail = f"Your address has {self._advice}"
            raise Problem("rate_limited", detail, retry_after=self._retry_after)

    def held_by(self, client: str | None) -> int:
        return self._held[client] if client else 0

    def change(self, client: str | None, amount: int) -> None:
        if client:
            self._held[client] += amount
            if not self._held[client]:
                del self._held[client]


class Hold:
    """What one request or connection has taken of a quota, until it is released."""

    __slots__ = ("_client", "_quota", "amount")

    def __init__(self, quota: Quota, client: str | None) -> None:
        self._quota, self._client = quota, client
        self.amount = 0

    def take(self, amount: int = 1) -> None:
        self._quota.check(self._client, amount)
        self._quota.change(self._client, amount)
        self.amount += amount

    def release(self) -> None:
        self._quota.change(self._client, -self.amount)
        self.amount = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.release()
