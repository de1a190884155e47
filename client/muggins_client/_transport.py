"""HTTP with retries. Every try of a request has the same Idempotency-Key, so it acts once."""

import random
import re
import secrets
import ssl
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from datetime import date, datetime
from functools import cache
from typing import Any, NamedTuple, TypeAlias, TypeVar

import httpx
import msgspec

from ._errors import MugginsError, Problem, Unreachable

T = TypeVar("T")

_FIRST_PAUSE, _LONGEST_PAUSE = 0.1, 5.0
_LOOPBACK = re.compile(r"http://(localhost|127(\.\d+){3}|\[::1\])(:\d+)?(/|$)", re.IGNORECASE)
_TRANSIENT_STATUSES = (429, 502, 503, 504)
# Not the module's own generator, which a bot may have seeded to make its games repeat.
_jitter = random.SystemRandom()


class Guest(NamedTuple):
    """An app's key, acting as the guest in one seat."""

    key: str
    seat: int


Credential: TypeAlias = str | Guest | None
Json: TypeAlias = Mapping[str, Any]
Moment: TypeAlias = date | datetime | str


class TransientFailure(Exception):
    """A failure that another try may not meet."""

    def __init__(self, cause: MugginsError, retry_after: float = 0) -> None:
        self.cause, self.retry_after = cause, retry_after


class NoContent(Exception):
    """Status 204: the only sign that a stream has ended, and not just lost its connection."""


class Backoff:
    """Pauses that double, until failures have lasted for `patience` seconds."""

    def __init__(self, patience: float) -> None:
        self._patience, self._pause = patience, _FIRST_PAUSE
        self._give_up: float | None = None

    def renew_patience(self) -> None:
        self._give_up = None

    def pause_after(self, failure: TransientFailure) -> None:
        now = time.monotonic()
        # Being asked to slow down is no outage, so the wait for it starts afresh each time.
        if self._give_up is None or (
            isinstance(failure.cause, Problem) and failure.cause.status == 429
        ):
            self._give_up = now + self._patience
        if now + failure.retry_after >= self._give_up:
            raise failure.cause from failure.__cause__
        pause = min(self._pause * _jitter.uniform(0.5, 1), self._give_up - now)
        time.sleep(max(pause, failure.retry_after))
        self._pause = min(2 * self._pause, _LONGEST_PAUSE)


class Transport:
    def __init__(self, url: str, timeout: float, patience: float, api_key: str | None) -> None:
        try:
            is_usable = httpx.URL(url).scheme in ("http", "https") and httpx.URL(url).host
        except httpx.InvalidURL:
            is_usable = False
        if not is_usable:
            raise ValueError(f"{url!r} is not a URL such as http://127.0.0.1:8000")
        # A proxy named in the environment can't reach this machine's loopback.
        is_local = _LOOPBACK.match(url) is not None
        # Loading certificates is most of a client's start, and plain HTTP there needs none.
        verify = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT) if is_local else True
        self.http = httpx.Client(
            base_url=url, timeout=timeout, trust_env=not is_local, verify=verify
        )
        if api_key:
            self.http.headers["X-Api-Key"] = _bearer(api_key).removeprefix("Bearer ")
        self.patience = patience
        self._timeout = timeout
        # For errors, without the password of a proxy in front of the service.
        self._shown_url = self.http.base_url.copy_with(userinfo=b"")

    def another(self) -> "Transport":
        """To the same service, over connections of its own."""
        api_key = self.http.headers.get("X-Api-Key")
        return Transport(str(self.http.base_url), self._timeout, self.patience, api_key)

    def get(self, answer: type[T], path: str, credential: Credential = None, **query: Any) -> T:
        return self.send(answer, "GET", path, credential, query=query)

    def post(self, answer: type[T], path: str, credential: Credential = None, **body: Any) -> T:
        return self.send(answer, "POST", path, credential, body=body)

    def send(
        self, answer: type[T], method: str, path: str, credential: Credential, **options: Any
    ) -> T:
        """`fetch`, decoded. An `answer` of bytes is the body as it came."""
        return self.decode(answer, self.fetch(method, path, credential, **options).content)

    def fetch(
        self,
        method: str,
        path: str,
        credential: Credential,
        *,
        body: Json | None = None,
        query: Json | None = None,
        accept: str | None = None,
        retry: bool = True,
    ) -> httpx.Response:
        """A successful response, read to its end. Fields that are None are not sent."""
        query = query or {}
        timeout = self._timeout + (query.get("wait") or (body or {}).get("wait") or 0)
        request = self._request(method, path, credential, body, query, timeout)
        if accept:
            request.headers["Accept"] = accept
        backoff = Backoff(self.patience if retry else 0)
        while True:
            try:
                with self._exchange(request) as response:
                    response.read()
                    return response
            except TransientFailure as failure:
                backoff.pause_after(failure)

    def lines(
        self, path: str, credential: Credential, silence: float | None = None, **query: Any
    ) -> Iterator[bytes]:
        """The lines that one connection carries.

        Raises TransientFailure if it breaks, or if nothing comes for `silence` seconds.
        """
        timeout = self._timeout + 60 if silence is None else silence
        request = self._request("GET", path, credential, None, query, timeout)
        with self._exchange(request) as response:
            if response.status_code == 204:
                raise NoContent
            unfinished = b""
            for chunk in response.iter_bytes():
                *lines, unfinished = (unfinished + chunk).split(b"\n")
                yield from lines

    def decode(self, answer: type[T], content: bytes) -> T:
        try:
            decoded: T = content if answer is bytes else _decoder(answer).decode(content)  # type: ignore[arg-type,assignment]
        except msgspec.DecodeError as error:
            raise Unreachable(f"{self._shown_url} doesn't answer as Muggins does") from error
        return decoded

    def _request(
        self,
        method: str,
        path: str,
        credential: Credential,
        body: Json | None,
        query: Json,
        timeout: float,
    ) -> httpx.Request:
        headers = {}
        if isinstance(credential, Guest):
            headers["X-Seat"] = str(credential.seat)
            credential = credential.key
        if credential is not None:
            headers["Authorization"] = _bearer(credential)
        if method != "GET":
            headers["Idempotency-Key"] = new_idempotency_key()
        if body is not None:
            headers["Content-Type"] = "application/json"
        return self.http.build_request(
            method,
            path,
            params={name: as_sent(value) for name, value in _without_none(query).items()},
            content=None if body is None else msgspec.json.encode(_without_none(body)),
            headers=headers,
            timeout=timeout,
        )

    @contextmanager
    def _exchange(self, request: httpx.Request) -> Iterator[httpx.Response]:
        try:
            response = self.http.send(request, stream=True)
            try:
                if not response.is_success:
                    raise self._refusal(response)
                yield response
            finally:
                response.close()
        except httpx.RequestError as error:
            raise TransientFailure(
                Unreachable(f"can't reach {self._shown_url}: {error}")
            ) from error

    def _refusal(self, response: httpx.Response) -> Exception:
        error: MugginsError
        try:
            error = Problem(msgspec.json.decode(response.read()))
        except (msgspec.DecodeError, KeyError, TypeError):
            error = Unreachable(f"{self._shown_url} answered with status {response.status_code}")
        if response.status_code not in _TRANSIENT_STATUSES:
            return error
        retry_after = response.headers.get("Retry-After", "")
        return TransientFailure(error, int(retry_after) if retry_after.isdecimal() else 0)


def is_transient(problem: Problem) -> bool:
    return problem.status in _TRANSIENT_STATUSES


def new_idempotency_key() -> str:
    return secrets.token_urlsafe(18)


def _bearer(credential: str) -> str:
    """httpx would report a bad header as a broken connection, and quote the secret."""
    if not re.fullmatch("[!-~]+", credential.strip()):
        raise ValueError("a token or key is one word of ASCII")
    return f"Bearer {credential.strip()}"


@cache
def _decoder(answer: Any) -> "msgspec.json.Decoder[Any]":
    return msgspec.json.Decoder(answer)


def as_sent(value: Any) -> Any:
    """A time as the API takes it. Anything else is left as it is."""
    if isinstance(value, datetime) and value.tzinfo is None:
        # Python takes such a time to be local, and the service would take it to be in UTC.
        value = value.astimezone()
    return value.isoformat() if isinstance(value, date) else value


def _without_none(fields: Json) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value is not None}
