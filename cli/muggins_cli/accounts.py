"""`muggins accounts`."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from typing import TYPE_CHECKING

import click

from .options import check_name, store_options
from .stores import attached_service
from .systems import need_unix
from .terminal import Terminal, shown_name

if TYPE_CHECKING:
    from muggins_service.people.account import Player
    from muggins_service.service import Service

_Flags = dict[str, str | None]
# The name is last, so that no name can push a column out of line or pass for one.
_ROW = "{:<12}  {:<7}  {:<10}  {:>4}  {:<8}  {:<6}  {:>6}  {:>5}  {}"
_HEADINGS = "id", "kind", "made", "keys", "password", "banned", "limits", "skill", "name"

_account_argument = click.argument("account", callback=check_name)
_kind_option = click.option(
    "--kind",
    type=click.Choice(["person", "bot", "app", "visitor"], case_sensitive=False),
    help="Only accounts of this kind.",
)
_banned_option = click.option("--banned", is_flag=True, help="Only banned accounts.")
_sort_option = click.option(
    "--sort",
    type=click.Choice(["age", "skill"], case_sensitive=False),
    default="age",
    help="With skill: those with five rated games or more, by the Skill of their latest.",
)


@click.group()
def accounts() -> None:
    """List, rename and ban accounts, and let their owners back in.

    An ACCOUNT is a registered name, or an id from `list`. The service may be running; run these
    with its MUGGINS_ settings.
    """
    need_unix("accounts")


@accounts.command("list")
@_kind_option
@_banned_option
@_sort_option
@store_options
def list_(kind: str | None, banned: bool, sort: str, **flags: str | None) -> None:
    """List the accounts, the oldest first."""
    _list(flags, "", kind, sort, only_banned=banned)


@accounts.command()
@click.argument("text", callback=check_name)
@_kind_option
@_banned_option
@_sort_option
@store_options
def search(text: str, kind: str | None, banned: bool, sort: str, **flags: str | None) -> None:
    """List the accounts that have TEXT in their names."""
    _list(flags, text, kind, sort, only_banned=banned)


@accounts.command()
@_account_argument
@click.argument("name", callback=check_name)
@store_options
def rename(account: str, name: str, **flags: str | None) -> None:
    """Give ACCOUNT a new NAME, in all its games and results."""
    from muggins_service.moderation.accounts import rename

    with _opened(flags, account) as (service, player):
        rename(service, player, name)
    Terminal().write(f"Renamed {shown_name(player.name)} to {shown_name(name)}.")


@accounts.command()
@_account_argument
@store_options
def ban(account: str, **flags: str | None) -> None:
    """End ACCOUNT's keys, hold its name, and hide it."""
    from muggins_service.moderation.accounts import ban

    with _opened(flags, account) as (service, player):
        ban(service, player)
    Terminal().write(f"Banned {shown_name(player.name)}.")


@accounts.command()
@_account_argument
@store_options
def unban(account: str, **flags: str | None) -> None:
    """Lift a ban. The keys that it ended stay ended."""
    from muggins_service.moderation.accounts import unban

    with _opened(flags, account) as (service, player):
        unban(service, player)
    name = shown_name(player.name)
    done = f"Unbanned {name}. {_way_back(player)}" if player.is_banned else f"{name} is not banned."
    Terminal().write(done)


@accounts.command()
@_account_argument
@click.argument("times", type=click.IntRange(0, 1000))
@store_options
def limits(account: str, times: int, **flags: str | None) -> None:
    """Give the app ACCOUNT its own limits, TIMES as high as usual.

    It then no longer shares them with its address. 0 puts it back as it was.
    """
    from muggins_service.moderation.accounts import set_allowance

    with _opened(flags, account) as (service, player):
        set_allowance(service, player, times or None)
    has = f"{times} times the usual limits, to itself" if times else "the usual limits"
    Terminal().write(f"{shown_name(player.name)} has {has}.")


@accounts.command("recovery-code")
@_account_argument
@store_options
def recovery_code(account: str, **flags: str | None) -> None:
    """Print a new recovery code for ACCOUNT, in place of any that it has.

    Whoever uses it has the account: that ends every key, and removes the password.
    """
    from muggins_service.moderation.accounts import give_recovery_code

    with _opened(flags, account) as (service, player):
        code = give_recovery_code(service, player)
    when = ", after it is unbanned" * player.is_banned
    click.echo(f"This opens the account {shown_name(player.name)} once{when}:", err=True)
    click.echo(code)


@accounts.command("give-club")
@click.argument("club", callback=check_name)
@_account_argument
@store_options
def give_club(club: str, account: str, **flags: str | None) -> None:
    """Make ACCOUNT the owner of CLUB, which is home's or has no owner.

    CLUB is the name or the id of the first kind, and the id of the second.
    """
    from muggins_service.moderation.accounts import give_club

    with _opened(flags, account) as (service, player):
        name = give_club(service, club, player)
    Terminal().write(f"Gave the club {shown_name(name)} to {shown_name(player.name)}.")


@contextmanager
def _opened(flags: _Flags, account: str) -> Iterator[tuple["Service", "Player"]]:
    from muggins_service.moderation.accounts import find_account

    with attached_service(flags) as service:
        yield service, find_account(service, account)


def _list(flags: _Flags, text: str, kind: str | None, sort: str, *, only_banned: bool) -> None:
    from muggins_service.moderation.accounts import listed

    terminal, is_empty = Terminal(), True
    with attached_service(flags) as service:
        found = listed(service, text, kind, only_banned=only_banned, by_skill=sort == "skill")
        for each in found:
            if is_empty:
                is_empty = False
                terminal.write(_ROW.format(*_HEADINGS))
            day = datetime.fromtimestamp(each.created_at / 1000, UTC).date().isoformat()
            marks = ["yes" if it else "no" for it in (each.has_password, each.is_banned)]
            marks += [f"x{each.allowance}" if each.allowance else "-"]
            marks += ["-" if each.skill is None else f"{each.skill:.1f}"]
            terminal.write(
                _ROW.format(each.id, each.kind, day, each.keys, *marks, shown_name(each.name))
            )
    if is_empty:
        click.echo("There are no such accounts.", err=True)


def _way_back(player: "Player") -> str:
    if player.is_visitor:
        return "A visitor can't sign in again."
    if player.secrets.password_hash or player.secrets.recovery_digest:
        secret = "password" if player.secrets.password_hash else "recovery code"
        return f"It has no keys, and can sign in with its {secret}."
    return "It has no keys or password, so give it a code with `muggins accounts recovery-code`."
