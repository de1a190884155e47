"""One tournament, as its organiser, an entrant or a spectator has it."""

from collections.abc import Iterable, Iterator
from contextlib import closing
from typing import Any, TypeAlias
from urllib.parse import quote

from ._answers import AddedEntrant, EnteredTournament, TournamentView
from ._game import Game, open_game, seat_json
from ._moves import Bot
from ._paging import whole_csv
from ._streams import messages
from ._transport import Json, Moment, Transport, as_sent


def path_of(tournament_id: str) -> str:
    return f"/v1/tournaments/{quote(tournament_id, safe='')}"


# A name, a house bot's or an invitation's JSON, or a pair of those.
EntrantSpec: TypeAlias = str | Json | tuple[str | Json, str | Json]


def entrant_json(entrant: EntrantSpec) -> Json:
    if isinstance(entrant, tuple):
        return {**seat_json(entrant[0]), "partner": seat_json(entrant[1])}
    return seat_json(entrant)


def outcome_json(
    scores: Iterable[int] | None, walkover: int | None, finished_at: Moment | None
) -> dict[str, Any]:
    return {
        "scores": None if scores is None else list(scores),
        "reason": None if walkover is None else "forfeit",
        "winner": walkover,
        "finished_at": as_sent(finished_at),
    }


class Tournament:
    """Made by a `Client`. `view` is the latest that any call has brought."""

    def __init__(
        self,
        transport: Transport,
        view: TournamentView,
        token: str | None,
        tokens: tuple[str | None, ...] = (),
        partner_tokens: tuple[str | None, ...] = (),
    ) -> None:
        self._transport, self._path = transport, path_of(view.id)
        self.view, self.token = view, token
        # By entrant, from its creation.
        self.tokens, self.partner_tokens = tokens, partner_tokens

    @property
    def id(self) -> str:
        return self.view.id

    def __repr__(self) -> str:
        return f"<Tournament {self.id} {self.view.status}>"

    def refresh(self) -> TournamentView:
        self.view = self._transport.get(TournamentView, self._path, self.token)
        return self.view

    def accept(self, *, auto: Json | None = None) -> TournamentView:
        entered = self._transport.post(
            EnteredTournament, f"{self._path}/accept", self.token, auto=auto
        )
        self.view = entered.tournament
        return self.view

    def start(self, *, games: int | None = None) -> TournamentView:
        return self._post("start", games=games)

    def withdraw(self, *, entrant: int | None = None) -> TournamentView:
        return self._post("withdraw", entrant=entrant)

    def add(self, entrant: EntrantSpec) -> AddedEntrant:
        """For the organiser. The answer has the tokens of those who were given by name."""
        path, body = f"{self._path}/entrants", entrant_json(entrant)
        added = self._transport.send(AddedEntrant, "POST", path, self.token, body=body)
        self.view = added.tournament
        return added

    def approve(self, entrant: int) -> TournamentView:
        return self._post("approve", entrant=entrant)

    def change(
        self,
        *,
        open: bool | None = None,
        approval: bool | None = None,
        starts_at: Moment | None = None,
    ) -> TournamentView:
        """`starts_at="none"` leaves the start to the organiser."""
        body = {"open": open, "approval": approval, "starts_at": as_sent(starts_at)}
        return self._send("PATCH", "", body=body)

    def put_result(
        self,
        pairing: int,
        scores: Iterable[int] | None = None,
        *,
        walkover: int | None = None,
        game: int | None = None,
        finished_at: Moment | None = None,
    ) -> TournamentView:
        """Enter, correct or report one. With no `scores` or `walkover`, both sides lose.

        It is refused if the pairing has been drawn again since `view` showed it.
        """
        body = outcome_json(scores, walkover, finished_at) | {"game": game}
        body |= {"reason": "forfeit"} if scores is None else {}
        for shown in self.view.pairings[pairing : pairing + 1]:
            body["entrants"] = None if None in shown.entrants else shown.entrants
        return self._send("PUT", f"/pairings/{pairing}/result", body=body)

    def void_result(self, pairing: int, *, game: int | None = None) -> TournamentView:
        return self._send("DELETE", f"/pairings/{pairing}/result", query={"game": game})

    def delete(self) -> None:
        self._transport.fetch("DELETE", self._path, self.token)

    def standings_csv(self) -> str:
        return whole_csv(self._transport, self._path, self.token)

    def stream(self, *, omit: str | None = None, silence: float = 45) -> Iterator[TournamentView]:
        """The tournament at once, and as it changes, until it is finished."""
        path = f"{self._path}/stream"
        with closing(messages(self._transport, path, self.token, silence, {"omit": omit})) as sent:
            for _, data in sent:
                view = self.view = self._transport.decode(TournamentView, data)
                yield view
                if view.status == "finished":
                    return

    def games(self) -> Iterator[Game]:
        """Each of the entrant's games as it opens, until the tournament is finished."""
        latest = None
        for view in self.stream(omit="lists"):
            if view.you is None or view.you.entrant is None:
                raise ValueError("only an entrant has games; open the tournament with their token")
            if view.you.game_id and view.you.game_id != latest:
                latest = view.you.game_id
                yield open_game(self._transport, latest, self.token)

    def run(self, bot: Bot) -> TournamentView:
        """Let the bot play all the entrant's games. An invitation is accepted first."""
        if self.view.you and self.view.you.status == "invited":
            self.accept()
        for game in self.games():
            game.run(bot)
        return self.refresh()

    def _post(self, route: str, **body: Any) -> TournamentView:
        return self._send("POST", f"/{route}", body=body)

    def _send(self, method: str, end: str, **options: Any) -> TournamentView:
        path = self._path + end
        self.view = self._transport.send(TournamentView, method, path, self.token, **options)
        return self.view
