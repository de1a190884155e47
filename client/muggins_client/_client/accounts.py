"""The account that the client's key belongs to, its games, and the list of other players."""

from collections.abc import Iterable, Iterator
from http import HTTPStatus
from typing import Any
from urllib.parse import quote

from .._answers import (
    Account,
    AccountTicket,
    AccountWebhook,
    Leaderboard,
    LeaderboardRow,
    PlayerList,
    Profile,
    RegisteredPlayer,
    TournamentView,
    Update,
    View,
)
from .._errors import Problem
from .._game import Game, open_game
from .._paging import every_item
from .._passwords import proof_json, warn_if_exposed
from .._streams import messages
from .._tournament import Tournament
from .._transport import Moment
from .connection import Connection, listed


class AccountRoutes(Connection):
    def me(self, *, deal: str | None = None) -> Account:
        return self._transport.get(Account, "/v1/me", self.key, deal=deal)

    def change_account(
        self,
        *,
        name: str | None = None,
        kind: str | None = None,
        password: str | None = None,
        new_recovery_code: bool | None = None,
        current_password: str | None = None,
        recovery_code: str | None = None,
    ) -> Account:
        """`kind="person"` registers a visitor. With a password, send one of the last two.

        If this makes a recovery code, it is put in `recovery_code`.
        """
        warn_if_exposed(self._transport.http.base_url, password, current_password, recovery_code)
        body = {
            "name": name,
            "kind": kind,
            "password": password,
            "new_recovery_code": new_recovery_code,
            "current_password": current_password,
            "recovery_code": recovery_code,
        }
        account = self._transport.send(Account, "PATCH", "/v1/me", self.key, body=body)
        self.recovery_code = account.recovery_code or self.recovery_code
        return account

    def set_blocked(self, names: Iterable[str]) -> Account:
        """Replace the list of those who can't invite this account or sit with it."""
        body = {"blocked": listed(names)}
        return self._transport.send(Account, "PATCH", "/v1/me", self.key, body=body)

    def set_webhook(
        self, url: str, secret: str, *, events: Iterable[str] | None = None
    ) -> AccountWebhook:
        body = {"url": url, "secret": secret, "events": None if events is None else listed(events)}
        return self._transport.send(AccountWebhook, "PUT", "/v1/me/webhook", self.key, body=body)

    def delete_webhook(self) -> None:
        self._transport.fetch("DELETE", "/v1/me/webhook", self.key)

    def delete_account(
        self, *, current_password: str | None = None, recovery_code: str | None = None
    ) -> bool:
        """Erase the account for good. False means that the erasure goes on in the background."""
        warn_if_exposed(self._transport.http.base_url, current_password, recovery_code)
        body = proof_json(current_password, recovery_code)
        response = self._transport.fetch("DELETE", "/v1/me", self.key, body=body)
        self.key = self.recovery_code = None
        return response.status_code != HTTPStatus.ACCEPTED

    def forget(self, name: str | None = None, *, ref: str | None = None) -> bool:
        """Erase one of this app's guests. False means that it goes on in the background."""
        body = {"name": name, "ref": ref}
        response = self._transport.fetch("POST", "/v1/forget", self.key, body=body)
        return response.status_code != HTTPStatus.ACCEPTED

    def players(
        self,
        *,
        name: str | None = None,
        kind: str | None = None,
        online: bool | None = None,
        deal: str | None = None,
    ) -> Iterator[RegisteredPlayer]:
        """Registered people and bots, in order. `name` is how their names begin."""
        query = {"name": name, "kind": kind, "online": online, "deal": deal}
        return every_item(self._transport, PlayerList, "/v1/players", None, **query)

    def profile(self, name: str) -> Profile:
        """A registered player's ratings, each with its history."""
        # A name of dots would otherwise be taken for a step in the path.
        path = f"/v1/players/{quote(name, safe='').replace('.', '%2E')}"
        return self._transport.get(Profile, path)

    def leaderboard(
        self, *, deal: str | None = None, kind: str | None = None
    ) -> Iterator[LeaderboardRow]:
        """Rated people, the best first. `kind` may be "bot", or "all"."""
        return every_item(
            self._transport, Leaderboard, "/v1/leaderboard", None, deal=deal, kind=kind
        )

    def my_game(self, game_id: str) -> Game:
        """A game as this client's `key` sees it: from its seat, as its app, or as a spectator."""
        if self.key is None:
            raise ValueError("this client has no key; register, or set one")
        return open_game(self._transport, game_id, self.key)

    def my_games(
        self,
        *,
        waiting: bool | None = None,
        status: str | None = None,
        invited: bool | None = None,
        tag: str | None = None,
        name: str | None = None,
        deadline_before: Moment | None = None,
        wait: int | None = None,
    ) -> Iterator[Game]:
        """The games of this client's `key`, the most urgent first, ready to be played.

        If there is none, it waits up to `wait` seconds for one.
        """
        return self._games(
            "/v1/me/games",
            self.key,
            waiting=waiting,
            status=status,
            invited=invited,
            tag=tag,
            name=name,
            deadline_before=deadline_before,
            wait=wait,
        )

    def stream_my_games(self, *, silence: float = 45) -> Iterator[Game]:
        """Each game that awaits the account, and then each as it has news. One may come twice.

        It reconnects when the connection breaks, or has no heartbeat for `silence` seconds, and
        misses nothing meanwhile.
        """
        return (each for each in self._stream(silence, {}) if isinstance(each, Game))

    def stream_everything(self, *, silence: float = 45) -> Iterator[Game | Tournament]:
        """The same, and each tournament that invites the account."""
        return self._stream(silence, {"tournaments": True})

    def _stream(self, silence: float, query: dict[str, Any]) -> Iterator[Game | Tournament]:
        transport = self._transport
        while True:
            key = self.key
            try:
                for name, data in messages(transport, "/v1/me/stream", key, silence, query):
                    if name == b"tournament":
                        yield Tournament(transport, transport.decode(TournamentView, data), key)
                    elif not name:
                        yield Game(transport, Update(transport.decode(View, data), ()), key)
            except Problem:
                # The key may have been replaced since the stream was opened.
                if self.key in (key, None):
                    raise

    def account_ticket(self) -> str:
        """What a browser's `EventSource` opens the account's stream with."""
        return self._transport.get(AccountTicket, "/v1/me/ticket", self.key).ticket
