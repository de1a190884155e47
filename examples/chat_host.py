"""A chat's cribbage host that keeps only its app's key. docs/guides/chat.md explains it."""

import json
import os
import re
import secrets
import sys
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from typing import Any

import httpx
from standardwebhooks import Webhook, WebhookVerificationError

CONTROLS = re.compile("[\0-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
USER = r"(.*?)(?: *<(\w+)>)?"  # A name and any id, as in: Ann <U01>. Results follow the id.
API, AUTH = f"{sys.argv[1]}/v1", {"Authorization": f"Bearer {os.environ['MUGGINS_KEY']}"}
CLOCK = {"seconds": int(os.environ.get("TURN_SECONDS", 86400)), "remind_before": 3600}
SECRET = f"whsec_{secrets.token_hex(32)}"  # Hex is base64 too. A new one at each start will do.
http = httpx.Client(base_url=API, headers=AUTH, timeout=10)


def post(to: str, text: str) -> None:
    print("".join(f"{to} {line}\n" for line in text.splitlines()), end="", flush=True)


def get(path: str, headers: Any = None, **query: Any) -> Any:
    return http.get(path, headers=headers, params=query).raise_for_status().json()


def users_of(game: Any) -> list[str]:
    return [seat.get("ref", seat["name"]).casefold() for seat in game["seats"]]


def obey(channel: str, user: str, verb: str, words: str, seats: list[Any]) -> str:
    """Gives any refusal, which may name the user's cards. The webhook tells of what is done."""
    games = get("me/games", tag=channel, status="playing", limit=100)["items"]
    game = max(games, key=lambda each: user.casefold() in users_of(each), default=None)
    users = users_of(game) if game else []
    moves = {"discard": {"cards": re.findall("[^ ,]+", words)}, "play": {"card": words}}
    if verb == "crib" and not game:
        new = {"seats": seats, "tag": channel, "club": channel}
        answer = http.post("games", json=new | {"clock": CLOCK})
    elif verb in (*moves, "resign") and game and user.casefold() in users:
        seat = {"X-Seat": str(users.index(user.casefold()))}
        answer = http.post(f"games/{game['id']}/{verb}", json=moves.get(verb), headers=seat)
    else:
        return "One game at a time: !crib USER, and then its players !discard, !play or !resign"
    return answer.json()["detail"] if answer.is_error else ""


def report(kind: str, news: Any) -> None:
    path, channel = f"games/{news['game_id']}", news["tag"]
    posts = [(channel, "\n".join(news["said"]))]
    for seat in news["waiting_on"]:
        user = "@" + get(path)["seats"][seat].get("ref", news["names"][seat])
        if kind == "game.reminder":
            posts += [(channel, f"Time is running out for {user}")]
        elif (view := get(path, {"X-Seat": str(seat)}))["seq"] == news["seq"]:  # Or it is old news.
            hand = " ".join(view["you"]["hand"])
            posts += [(user, f"Your turn to !{view['phase']} in {channel}: {hand}")]
    if kind == "game.finished":
        posts += [(channel, http.get(f"{path}/board.txt").text + f"{API}/{path}/board.png")]
        line = "{game_points} points, {wins} won, {losses} lost: {name}"
        posts += [(channel, line.format(**row)) for row in get("standings", club=channel)["items"]]
    for to, text in posts:  # Last, since a message that fails comes again.
        post(to, text)


class Receiver(BaseHTTPRequestHandler):
    def do_POST(self) -> None:
        body = self.rfile.read(int(self.headers["Content-Length"]))
        try:
            message = Webhook(SECRET).verify(body, dict(self.headers))
        except WebhookVerificationError:
            self.send_response_only(401)
        else:
            report(message["type"], message["data"])
            self.send_response_only(204)
        self.end_headers()


if __name__ == "__main__":
    server = ThreadingHTTPServer(("127.0.0.1", int(os.environ.get("PORT", 0))), Receiver)
    url = os.environ.get("WEBHOOK_URL", f"http://127.0.0.1:{server.server_port}")
    events = ["game.changed", "game.finished", "game.reminder"]
    answer = http.put("me/webhook", json={"url": url, "secret": SECRET, "events": events})
    if answer.is_error:
        sys.exit(answer.json()["detail"])
    Thread(target=server.serve_forever, daemon=True).start()
    for line in sys.stdin.buffer:
        typed = CONTROLS.sub(" ", line.decode(errors="replace")).strip()
        if command := re.fullmatch(rf"(#[\w-]+) +{USER} *: *!(\w+) *@?{USER}", typed):
            channel, name, ref, verb, words, other_ref = command.groups()
            seats = [{"name": name, "ref": ref}, {"name": words, "ref": other_ref}]
            try:
                post(f"@{ref or name}", obey(channel, ref or name, verb.lower(), words, seats))
            except (httpx.HTTPError, json.JSONDecodeError):
                post(channel, "The cribbage service failed; try again")
