"""Creating, entering and finding tournaments."""

from collections.abc import Iterable, Iterator

from .._answers import CreatedTournament, EnteredTournament, Tournaments, TournamentView
from .._paging import every_item
from .._tournament import EntrantSpec, Tournament, entrant_json, path_of
from .._transport import Json, Moment, as_sent
from .connection import rules_json
from .games import GameRoutes


class TournamentRoutes(GameRoutes):
    def create_tournament(
        self,
        name: str,
        entrants: Iterable[EntrantSpec] = (),
        *,
        format: str | None = None,
        open: bool | None = None,
        games: int | None = None,
        best_of: int | None = None,
        playoff: Json | None = None,
        rules: str | Json | None = None,
        clock: Json | None = None,
        allow: Json | None = None,
        rated: bool | None = None,
        club: str | None = None,
        webhook: Json | None = None,
        play: str | None = None,
        partners: bool | None = None,
        approval: bool | None = None,
        starts_at: Moment | None = None,
        tag: str | None = None,
    ) -> Tournament:
        """The organiser's. An entrant is a name, `{"bot": …}`, `{"invite": …}` or a pair."""
        created = self._transport.post(
            CreatedTournament,
            "/v1/tournaments",
            self.key,
            name=name,
            entrants=[entrant_json(each) for each in entrants],
            format=format,
            open=open,
            games=games,
            best_of=best_of,
            playoff=playoff,
            rules=rules_json(rules),
            clock=clock,
            allow=allow,
            rated=rated,
            club=club,
            webhook=webhook,
            play=play,
            partners=partners,
            approval=approval,
            starts_at=as_sent(starts_at),
            tag=tag,
        )
        token, handed = self.key or created.token, (created.tokens, created.partner_tokens)
        return Tournament(self._transport, created.tournament, token, *handed)

    def join_tournament(
        self,
        code: str,
        name: str,
        *,
        auto: Json | None = None,
        ref: str | None = None,
        partner: str | None = None,
    ) -> Tournament:
        found = self.look_up_code(code)
        if found.kind != "tournament" or found.id is None:
            what = found.status if found.kind == "tournament" else "a game's"
            raise ValueError(f"the code {code} opens no tournament: it is {what}")
        path = f"{path_of(found.id)}/join"
        body = {"code": code, "name": name, "auto": auto, "ref": ref, "partner": partner}
        entered = self._transport.send(EnteredTournament, "POST", path, self.key, body=body)
        return Tournament(self._transport, entered.tournament, entered.token)

    def tournament(self, tournament_id: str, token: str | None = None) -> Tournament:
        """As `token`, which may be a key, sees it; without, as a spectator."""
        view = self._transport.get(TournamentView, path_of(tournament_id), token)
        return Tournament(self._transport, view, token)

    def my_tournaments(
        self, *, invited: bool | None = None, tag: str | None = None
    ) -> Iterator[Tournament]:
        """Those of this client's `key`, the latest first. `refresh` one to fill in its lists."""
        key, path = self.key, "/v1/me/tournaments"
        views = every_item(self._transport, Tournaments, path, key, invited=invited, tag=tag)
        return (Tournament(self._transport, view, key) for view in views)
