"""Clubs, their members and their results. A club is made by naming it in a game or a result."""

from collections.abc import Iterable, Iterator
from urllib.parse import quote

from .._answers import (
    Club,
    Clubs,
    Correction,
    Corrections,
    HistoryRow,
    Member,
    Members,
    Tournaments,
)
from .._paging import every_item
from .._passwords import proof_json, warn_if_exposed
from .._tournament import Tournament, outcome_json
from .._transport import Json, Moment
from .connection import Connection, listed, rules_json


class ClubRoutes(Connection):
    def clubs(self) -> Iterator[Club]:
        """Those that this client runs or is a member of."""
        return every_item(self._transport, Clubs, "/v1/clubs", self.key)

    def club(self, club_id: str) -> Club:
        """A published club's `link` will do for its id."""
        return self._transport.get(Club, _path_of(club_id), self.key)

    def publish_club(self, club_id: str, *, published: bool = True) -> Club:
        """Give it a `link` with which anyone can read it, or end that link."""
        body = {"published": published}
        return self._transport.send(Club, "PATCH", _path_of(club_id), self.key, body=body)

    def members(self, club_id: str) -> Iterator[Member]:
        return every_item(self._transport, Members, f"{_path_of(club_id)}/members", self.key)

    def set_role(self, club_id: str, member_id: str, role: str) -> Member:
        """`role` is "helper" or "member"."""
        path = _member_path(club_id, member_id)
        return self._transport.send(Member, "PATCH", path, self.key, body={"role": role})

    def remove_member(
        self,
        club_id: str,
        member_id: str,
        *,
        current_password: str | None = None,
        recovery_code: str | None = None,
    ) -> None:
        """An owner who has a password needs it, or the recovery code, to leave."""
        warn_if_exposed(self._transport.http.base_url, current_password, recovery_code)
        body = proof_json(current_password, recovery_code)
        self._transport.fetch("DELETE", _member_path(club_id, member_id), self.key, body=body)

    def merge_member(self, club_id: str, member_id: str, *, into: str) -> Member:
        """Give their results in this club to the member whose id is `into`, for good."""
        path = f"{_member_path(club_id, member_id)}/merge"
        return self._transport.post(Member, path, self.key, into=into)

    def enter_result(
        self,
        club: str,
        names: Iterable[str],
        scores: Iterable[int] | None = None,
        *,
        walkover: int | None = None,
        finished_at: Moment | None = None,
        rules: str | Json | None = None,
    ) -> HistoryRow:
        """A game that was played elsewhere. `walkover` is the side that won without playing."""
        body = outcome_json(scores, walkover, finished_at) | {"rules": rules_json(rules)}
        return self._transport.post(
            HistoryRow, "/v1/results", self.key, club=club, names=listed(names), **body
        )

    def amend_result(
        self,
        result_id: str,
        *,
        names: Iterable[str] | None = None,
        scores: Iterable[int] | None = None,
        walkover: int | None = None,
        finished_at: Moment | None = None,
        rules: str | Json | None = None,
    ) -> HistoryRow:
        body = outcome_json(scores, walkover, finished_at) | {"rules": rules_json(rules)}
        body["names"] = None if names is None else listed(names)
        path = _result_path(result_id)
        return self._transport.send(HistoryRow, "PATCH", path, self.key, body=body)

    def void_result(self, result_id: str) -> None:
        self._transport.fetch("DELETE", _result_path(result_id), self.key)

    def corrections(self, club_id: str) -> Iterator[Correction]:
        """The latest first."""
        path = f"{_path_of(club_id)}/corrections"
        return every_item(self._transport, Corrections, path, self.key)

    def club_tournaments(self, club_id: str) -> Iterator[Tournament]:
        """The latest first. `refresh` one to fill in its lists."""
        path, key = f"{_path_of(club_id)}/tournaments", self.key
        views = every_item(self._transport, Tournaments, path, key)
        return (Tournament(self._transport, view, key) for view in views)


def _result_path(result_id: str) -> str:
    return f"/v1/results/{quote(result_id, safe='')}"


def _path_of(club_id: str) -> str:
    return f"/v1/clubs/{quote(club_id, safe='')}"


def _member_path(club_id: str, member_id: str) -> str:
    return f"{_path_of(club_id)}/members/{quote(member_id, safe='')}"
