"""Records, history and standings. With a key, they are its account's or its guests'."""

from collections.abc import Iterable, Iterator
from typing import Any

from msgspec.structs import replace

from .._answers import History, HistoryRow, Record, Standings, StandingsRow
from .._paging import every_item, whole_csv
from .._transport import Moment, TransientFailure
from .connection import Connection, listed


class RecordRoutes(Connection):
    def record(
        self,
        name: str | None = None,
        *,
        ref: str | None = None,
        club: str | None = None,
        verified: bool | None = None,
    ) -> Record:
        """With every opponent, however many pages that takes. With no name, this account's own."""
        whose = {"name": name, "ref": ref, "club": club, "verified": verified}
        page = self._transport.get(Record, "/v1/records", self.key, **whose)
        items = page.items
        while cursor := page.next_cursor:
            page = self._transport.get(Record, "/v1/records", self.key, cursor=cursor, **whose)
            items += page.items
        return replace(page, items=items)

    def history(
        self,
        name: str | None = None,
        *,
        ref: str | None = None,
        club: str | None = None,
        verified: bool | None = None,
        opponent: str | None = None,
        since: Moment | None = None,
        until: Moment | None = None,
    ) -> Iterator[HistoryRow]:
        """Finished games, the latest first. With no name, the club's or this account's own."""
        whose = {"name": name, "ref": ref, "club": club, "verified": verified, "opponent": opponent}
        return every_item(
            self._transport, History, "/v1/history", self.key, since=since, until=until, **whose
        )

    def transcripts(
        self,
        name: str | None = None,
        *,
        ref: str | None = None,
        club: str | None = None,
        verified: bool | None = None,
        since: Moment | None = None,
        until: Moment | None = None,
    ) -> Iterator[str]:
        """The lines of that history's games, as they come, each with its line's end."""
        whose: dict[str, Any] = {"name": name, "ref": ref, "club": club, "verified": verified}
        lines = self._transport.lines(
            "/v1/history.txt", self.key, since=since, until=until, **whose
        )
        try:
            yield from (f"{line.decode()}\n" for line in lines)
        except TransientFailure as failure:
            raise failure.cause from None

    def history_csv(
        self,
        name: str | None = None,
        *,
        ref: str | None = None,
        club: str | None = None,
        verified: bool | None = None,
        opponent: str | None = None,
        since: Moment | None = None,
        until: Moment | None = None,
    ) -> str:
        whose = {"name": name, "ref": ref, "club": club, "verified": verified, "opponent": opponent}
        return whole_csv(
            self._transport, "/v1/history", self.key, since=since, until=until, **whose
        )

    def standings(
        self,
        *,
        club: str | None = None,
        since: Moment | None = None,
        until: Moment | None = None,
        names: Iterable[str] | None = None,
        refs: Iterable[str] | None = None,
        verified: bool | None = None,
    ) -> Iterator[StandingsRow]:
        """Of a club, of this client's app, or else of registered players; the leader first.

        `names` and `refs` keep only their lines. With no club or app they are this account's and
        its guests', unless `verified`.
        """
        query = {"club": club, "since": since, "until": until} | _whose_lines(names, refs, verified)
        return every_item(self._transport, Standings, "/v1/standings", self.key, **query)

    def standings_csv(
        self,
        *,
        club: str | None = None,
        since: Moment | None = None,
        until: Moment | None = None,
        names: Iterable[str] | None = None,
        refs: Iterable[str] | None = None,
        verified: bool | None = None,
    ) -> str:
        query = {"club": club, "since": since, "until": until} | _whose_lines(names, refs, verified)
        return whole_csv(self._transport, "/v1/standings", self.key, **query)


def _whose_lines(
    names: Iterable[str] | None, refs: Iterable[str] | None, verified: bool | None
) -> dict[str, Any]:
    if names is None and refs is None:
        return {}
    whose = {"name": listed(names or ()), "ref": listed(refs or ())}
    if not any(whose.values()):
        # A query can't say "nobody": it would be answered with the whole league.
        raise ValueError("names or refs needs at least one; leave both out for everyone")
    return whose | {"verified": verified}
