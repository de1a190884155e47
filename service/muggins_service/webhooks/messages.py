"""Which webhooks hear of a commit, and what they are told."""

import secrets
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from muggins_engine import event_for

from ..common import Json
from ..common.cpu import paced
from ..common.times import rfc3339
from ..common.webhook import Webhook
from ..games.observers import GameObserver, is_new_decision
from ..games.options import Options
from ..games.store.games import GameStore, Message
from ..games.table import APP, Logged, Seat, Table
from ..games.views import event_json
from ..people.accounts import with_id
from ..service import Service
from .hosts import check_host

DELIVER = "webhook"
DECISION, FINISHED, REMINDER = "game.decision", "game.finished", "game.reminder"
INVITED, CHANGED = "game.invited", "game.changed"
_THE_GAMES_OWN = APP - 1
_USUAL_FOR_A_GAME = (DECISION, FINISHED, REMINDER)
_USUAL_FOR_AN_ACCOUNT = (*_USUAL_FOR_A_GAME, INVITED)


class _News(NamedTuple):
    type: str
    # A player's own webhook hears only if one of these seats is theirs. None for news to all.
    seats: tuple[int, ...] | None = None


class WebhookObserver(GameObserver):
    def check_options(self, service: Service, options: Options) -> None:
        if options.webhook:
            check_host(service.settings, options.webhook.url, "webhook.url")

    def messages(
        self, service: Service, before: Table, after: Table, moment: int
    ) -> tuple[Table, Sequence[tuple[str, Message]]]:
        # With no host allowed no account can have a webhook, and none need be looked up.
        accounts = after.account_ids if service.settings.webhook_hosts else []
        if not (accounts or after.options.webhook):
            return after, ()
        news, told, messages = list(_news(before, after)), dict(after.told), []
        for account_id in ("", *accounts):
            heard = [each.type for each in news if _is_for(account_id, each, after)]
            if heard and (webhook := webhook_of(service, after, account_id)):
                usual = _USUAL_FOR_AN_ACCOUNT if account_id else _USUAL_FOR_A_GAME
                receiver = _receiver(after, account_id)
                for kind in (each for each in heard if each in (webhook.events or usual)):
                    # A reminder may be dropped, so it tells of no events.
                    since = after.game.seq if kind == REMINDER else told.get(receiver, 0)
                    told |= {} if kind == REMINDER else {receiver: after.game.seq}
                    messages.append((DELIVER, _message(kind, after, moment, account_id, since)))
        return replace(after, told=told), messages


def _receiver(table: Table, account_id: str) -> int:
    """An account's seat, or APP. A finished game is stored with no account's id in it."""
    if not account_id or table.app_id == account_id:
        return APP if account_id else _THE_GAMES_OWN
    return next((n for n, seat in enumerate(table.seats) if seat.player_id == account_id), APP)


def webhook_of(service: Service, table: Table, account_id: str) -> Webhook | None:
    if not account_id:
        return table.options.webhook
    account = with_id(service, account_id)
    return account.webhook if account else None


def _news(before: Table, after: Table) -> Iterator[_News]:
    is_new, game = before.revision == 0, after.game
    has_moved_on = is_new_decision(before, game)
    if has_moved_on and not after.is_joining:
        yield _News(FINISHED if game.result else DECISION)
    if _is_reminded(after) and not _is_reminded(before):
        yield _News(REMINDER, game.waiting_on)
    changed = [
        n for n, seat in enumerate(after.seats) if is_new or _who(seat) != _who(before.seats[n])
    ]
    if after.is_joining and (invited := tuple(n for n in changed if after.seats[n].is_invited)):
        yield _News(INVITED, invited)
    has_spoken = any(x.phrases > y.phrases for x, y in zip(after.seats, before.seats, strict=True))
    if has_moved_on or changed or has_spoken or game.waiting_on != before.game.waiting_on:
        yield _News(CHANGED)


def _is_reminded(table: Table) -> bool:
    return table.deadline is not None and table.deadline.is_reminded


def _who(seat: Seat) -> object:
    return seat.name, seat.player_id, seat.is_invited, seat.has_left


def _is_for(account_id: str, news: _News, table: Table) -> bool:
    if not account_id or table.app_id == account_id:
        return True
    seats = table.seats if news.seats is None else [table.seats[n] for n in news.seats]
    return any(seat.player_id == account_id for seat in seats)


def _message(kind: str, table: Table, moment: int, account_id: str, after: int) -> Message:
    body = {"type": kind, "timestamp": rfc3339(moment), "data": _position(table) | {"after": after}}
    return Message(f"msg_{secrets.token_hex(12)}", msgspec.json.encode(body), account_id)


def _position(table: Table) -> Json:
    """Says whose turn it is or who won. It holds no cards, and not the seed either."""
    game, result = table.game, table.game.result
    return {
        "game_id": table.id,
        "seq": game.seq,
        "phase": game.phase,
        "waiting_on": game.waiting_on,
        "scores": game.scores,
        "deadline": table.deadline and rfc3339(table.deadline.due),
        "winner": result and result.winner,
        "reason": result and result.reason,
    }


def as_sent(service: Service, table: Table, message: Message) -> Message | None:
    """The message with what is only added now. None for a reminder that is no longer needed.

    Names and tags wait until now so that the outbox holds none, and an erasure needn't look there.
    """
    body = msgspec.json.decode(message.body)
    data = body["data"]
    if body["type"] == REMINDER:
        if table.game.decision_seq > data["seq"]:
            return None
        data |= _position(table) | {"after": table.game.seq}
    # A release's messages have no `after`.
    seq, after = data["seq"], data.setdefault("after", data["seq"])
    loaded = service.store(GameStore).load(table.id, after=max(min(after, seq - 1), 0))
    heard = _heard(table, message.account_id, loaded.events if loaded else [], seq)
    data["said"] = [sentence for number, sentence in heard.items() if number > after]
    if table.tournament_id:
        data["tournament_id"] = table.tournament_id
    if message.account_id or table.options.tag:
        data["tag"] = table.options.tag
    if message.account_id:
        data |= {"names": table.names_at(seq + 1), "say": heard.get(seq)}
    return message._replace(body=msgspec.json.encode(body))


def _heard(table: Table, account_id: str, log: list[Logged], last: int) -> dict[int, str]:
    """By `seq`, as a spectator hears it; but a player hears nothing of those whom they mute."""
    receiver = _receiver(table, account_id)
    mutes = table.seats[receiver].mutes if receiver > APP else ()
    return {
        event.seq: event_json(at, event_for(event, None), table)["say"]
        for at, event in paced(log)
        if event.seq <= last and not (event.phrase and event.seat in mutes)
    }
