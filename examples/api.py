"""What the example clients share. It needs only the standard library."""

import json
import time
import uuid
from http.client import HTTPException
from typing import Any
from urllib.error import HTTPError
from urllib.request import Request, urlopen


def send(url: str, credential: str | None, body: Any = None, key: str | None = None) -> Any:
    request = Request(url, None if body is None else json.dumps(body).encode())
    if credential:
        request.add_header("Authorization", f"Bearer {credential}")
    if key:
        request.add_header("Idempotency-Key", key)
    return urlopen(request, timeout=40)


def call(url: str, credential: str | None = None, body: Any = None) -> Any:
    """GET, or with a body POST. Every try has the same key, so the request acts only once."""
    key = str(uuid.uuid4())
    for pause in (1, 2, 4, 8, 16):
        try:
            with send(url, credential, body, key) as answer:
                return json.load(answer)
        except HTTPError as error:
            if error.code < 500:
                raise SystemExit(json.load(error)["detail"]) from None
        except (OSError, HTTPException):
            pass
        time.sleep(pause)
    raise SystemExit("The service does not answer")


def choose(game: Any) -> tuple[str, dict[str, Any]]:
    """The first move on offer. Put a person, or a better idea, here."""
    you = game["you"]
    action, body = you["actions"][-1], {"seen": game["seq"]}
    if action == "discard":
        body["cards"] = you["hand"][: you["discard_count"]]
    elif action == "play":
        body["card"] = you["playable"][0]
    return action, body
