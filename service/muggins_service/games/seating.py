"""Changes to who sits at a table. Each takes a change under way, and adds to it."""

from collections.abc import Collection, Iterable
from itertools import count

from msgspec.structs import replace

from muggins_engine import (
    Action,
    Auto,
    Join,
    Phase,
    Resign,
    Rules,
    SetAuto,
    abandon,
    announce_seat,
    apply,
)
from muggins_strategy.bots import BOT_AUTO

from ..common import Json
from ..common.ids import digest
from ..common.names import fold_name
from ..common.problems import Problem
from ..people import accounts
from ..people.account import Player
from ..people.blocks import Company
from ..people.naming import check_words
from ..people.owners import Requester
from ..people.person import Person
from ..service import Service
from .commit import Change
from .options import RESIGN, Options
from .outcome import has_played, has_sat_down
from .table import MAX_FORMER_PLAYERS, App, Former, Seat, Table


def players_seat(player: Player, name: str, token: str) -> Seat:
    return Seat(
        name,
        token_digest=digest(token),
        player_id=player.id,
        token_epoch=player.key.token_epoch,
        is_bot_account=player.kind == "bot",
        is_visitor=player.is_visitor,
    )


def guests_seat(service: Service, asked: Json, token: str, by: Requester, *, in_club: bool) -> Seat:
    """`asked` has the `name` and any `ref`. Unless `in_club`, they are the request's owner's."""
    check_words(service.settings, asked["name"], "name")
    if "ref" in asked:
        by.check_has_owner("give a guest a ref")
    epoch = by.player.key.token_epoch if by.player else 0
    seat = Seat(asked["name"], token_digest=digest(token), token_epoch=epoch, ref=asked.get("ref"))
    if by.app_id:
        return replace(seat, is_apps_guest=True)
    return replace(seat, named_by=by.account_id, owner=None if in_club else by.owner)


def joining_guests_seat(
    service: Service, asked: Json, token: str, by: Requester, options: Options, app: App | None
) -> Seat:
    """For someone who has a code. An app's club takes none such, and no club a passer-by."""
    in_club = bool(options.club) and app is None and (by.is_from_home or not options.public)
    if in_club and "ref" in asked:
        raise Problem.invalid(("ref", "is for whoever runs the club to give"))
    return guests_seat(service, asked, token, by, in_club=in_club)


def check_no_ref(asked: Json, field: str) -> None:
    if "ref" in asked:
        raise Problem.invalid((field, "is for a guest, and this seat is your account's"))


def invited_seat(player: Player) -> Seat:
    is_bot = player.kind == "bot"
    return Seat(player.name, player_id=player.id, is_bot_account=is_bot, is_invited=True)


def house_bots_seat(bot: str, others: Iterable[Seat]) -> Seat:
    taken = {fold_name(seat.name) for seat in others if seat.name}
    names = (bot.title() + (f" {number}" if number > 1 else "") for number in count(1))
    return Seat(next(name for name in names if fold_name(name) not in taken), bot)


def check_switches(options: Options, asked: dict[str, bool]) -> None:
    if asked.get("count"):
        check_auto_count(options)
    # Whoever saw the other's cut first could leave a game in which they would not deal.
    if options.rated and asked.get("cut") is False:
        raise Problem("not_allowed", "The service cuts for both seats in a rated game")


def check_auto_count(options: Options) -> None:
    if not options.allows_auto_count:
        raise Problem("not_allowed", "Automatic counting is off in this game; claim your points")


def switches(rules: Rules, options: Options, asked: dict[str, bool]) -> Auto:
    """A person's: the preset's as far as the game allows them, with those that were asked for."""
    check_switches(options, asked)
    usual = rules.auto._replace(
        cut=rules.auto.cut or options.rated, count=rules.auto.count and options.allows_auto_count
    )
    return usual._replace(**asked)


def check_may_sit(table: Table, name: str | None, ref: str | None = None) -> None:
    """Call this before anyone new is given a seat. Nothing is needed before one is given up."""
    if name and any(seat.name and fold_name(seat.name) == fold_name(name) for seat in table.seats):
        raise Problem("name_taken", "Someone at this table has that name; choose another")
    if ref and any(seat.ref == ref for seat in table.seats):
        raise Problem("name_taken", "Someone at this table has that ref")
    if len(table.former) >= MAX_FORMER_PLAYERS:
        detail = f"{MAX_FORMER_PLAYERS} have come and gone at this table; start another game"
        raise Problem("limit_reached", detail)


def sit(change: Change, number: int, seat: Seat, auto: Auto) -> Change:
    """Take a seat that is open, invited or just given up. The last one starts the game."""
    change = change._replace(table=change.table.with_seat(number, seat))
    if change.game.phase is Phase.JOINING:
        return _apply(change, number, Join(auto))
    return _apply(announce(change, number, "took_over"), number, SetAuto(auto))


def sit_person(change: Change, number: int, seat: Seat, asked: dict[str, bool]) -> Change:
    """With the switches that they asked for."""
    auto = switches(change.game.rules, change.table.options, asked)
    return sit(change, number, change.table.taking_part(seat), auto)


def sit_house_bot(change: Change, number: int, bot: str, instead_of: Seat) -> Change:
    seat = house_bots_seat(bot, (*change.table.seats, instead_of))
    return sit(change, number, seat, BOT_AUTO)


def invite(service: Service, change: Change, number: int, seat: Seat) -> Change:
    """Reserve the seat. If a block keeps its player from this table, they decline it unseen."""
    change = announce(
        change._replace(table=change.table.with_seat(number, seat)), number, "invited"
    )
    return change if is_welcome(service, change.table, number) else decline(change, number, None)


def is_welcome(service: Service, table: Table, number: int) -> bool:
    """Whether the seat's registered player is still there, and may sit with all the others."""
    account_id = table.seats[number].player_id
    player = accounts.with_id(service, account_id) if account_id else None
    return player is not None and company_of(service, table, number).admits(player.name, player)


def company_of(service: Service, table: Table, number: int) -> Company:
    """Whom someone in this seat would be with."""
    others = (seat for n, seat in enumerate(table.seats) if n != number and not seat.has_left)
    app = [Person(table.app.name, table.app_id)] if table.app else []
    return Company(service, [*filter(None, map(table.person_in, others)), *app])


def decline(change: Change, number: int, reason: str | None) -> Change:
    change = vacate(change, number, "declined", reason)
    is_called_off = change.game.players == 2 and change.game.result is None
    return _apply(change, number, Resign()) if is_called_off else change


def leave(change: Change, number: int, on_leave: str, absent: Collection[int] = ()) -> Change:
    """Give up a seat, in any phase. `on_leave` says what becomes of a game in play.

    The `absent` are the seats that have never been shown the game.
    """
    table, game = change.table, change.game
    seat, is_host = table.seats[number], number == 0 and table.app is None
    if game.phase is Phase.JOINING and not is_host:
        return decline(change, number, None) if seat.is_invited else vacate(change, number, "left")
    if game.result is None and game.phase is not Phase.JOINING and on_leave != RESIGN:
        return hand_to_bot(change, number, "left", on_leave)
    change = mark_left(change, number, "left")
    if game.result:
        return change
    if number not in absent and (seat.has_discarded or has_sat_down(table, seat)):
        return _apply(change, number, Resign())
    return call_off(change, (number,))


def hand_to_bot(change: Change, number: int, why: str, bot: str) -> Change:
    """In play. `why` is the type of the event."""
    seat = change.table.seats[number]
    is_in_it = change.game.phase is not Phase.CUT_FOR_DEAL and has_played(change.table, seat)
    return sit_house_bot(vacate(change, number, why, answers_for_bot=is_in_it), number, bot, seat)


def mark_left(change: Change, number: int, why: str) -> Change:
    """For a game that is over, or that ends in the same change."""
    seat = replace(change.table.seats[number], has_left=True, offers_rematch=False)
    return announce(change._replace(table=change.table.with_seat(number, seat)), number, why)


def call_off(change: Change, absent: tuple[int, ...]) -> Change:
    game, events = abandon(change.game, absent)
    return change._replace(game=game, events=change.events + events)


def vacate(
    change: Change,
    number: int,
    why: str,
    reason: str | None = None,
    *,
    answers_for_bot: bool = False,
) -> Change:
    """`why` is the type of the event. In play, someone must `sit` in the same change."""
    change = announce(change, number, why)
    table = change.table
    in_play = None if change.game.phase is Phase.JOINING else why
    gone = Former(number, change.game.seq, table.seats[number], reason, answers_for_bot, in_play)
    told = {receiver: seq for receiver, seq in table.told.items() if receiver != number}
    return change._replace(
        table=replace(table.with_seat(number, Seat()), former=(*table.former, gone), told=told)
    )


def announce(change: Change, number: int, what: str) -> Change:
    game, events = announce_seat(change.game, number, what)
    return change._replace(game=game, events=change.events + events)


def _apply(change: Change, number: int, action: Action) -> Change:
    game, events = apply(change.game, number, action)
    return change._replace(game=game, events=change.events + events)
