"""Sending the items of a batch, each until it is settled."""

from collections.abc import Sequence
from typing import Any, Generic, TypeVar

from msgspec import Struct

from ._errors import Problem
from ._transport import Backoff, Credential, Json, TransientFailure, Transport, is_transient

T = TypeVar("T")

_MAX_ITEMS = 200


class _Result(Struct, Generic[T]):
    # A move's answer has the first, and a new game's the second.
    update: T | None = None
    created: T | None = None
    problem: dict[str, Any] | None = None


class _Results(Struct, Generic[T]):
    results: tuple[_Result[T], ...]


def send_items(
    transport: Transport, answer: type[T], path: str, items: Sequence[Json], key: Credential = None
) -> list[T | Problem]:
    """Each item's `answer`, or its refusal. An item that changes anything needs its own key."""
    backoff, results = Backoff(transport.patience), _Results[answer]  # type: ignore[valid-type]
    settled: dict[int, T | Problem] = {}
    while due := [index for index in range(len(items)) if index not in settled][:_MAX_ITEMS]:
        answered = transport.post(results, path, key, items=[items[index] for index in due])
        transient = None
        for index, result in zip(due, answered.results, strict=True):
            if found := result.update or result.created:
                settled[index] = found
            elif is_transient(problem := Problem(result.problem or {})):
                transient = problem
            else:
                settled[index] = problem
        if transient:
            # The service held back what followed in those games, so the order is kept.
            backoff.pause_after(TransientFailure(transient, retry_after=1))
    return [settled[index] for index in range(len(items))]
