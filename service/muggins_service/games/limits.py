"""What one game may grow to, and how many games an address may start, hold open and join."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from ..common.problems import Problem
from ..common.times import SECOND, now
from ..ratelimits.limits import AppClient, Limit
from ..ratelimits.quotas import Quota
from ..service import Service
from .attendance import check_may_play_rated
from .codes import could_be_code
from .lifetime import joining_lifetime
from .store.addresses import AddressStore
from .store.codes import CodeStore
from .store.games import GameStore
from .table import Table

MAX_EVENTS = 5000
MAX_SEAT_CHANGES = 500
MAX_WAITING_GAMES = 200

NEW_GAMES = Limit("new games", "120 per minute")
WRONG_CODES = Limit("wrong codes", "20 per 10 minutes")
JOINS = Limit("joins to private games", "100 per 10 minutes")
LUCKY_GUESSES = Limit("joins after wrong codes", "3 per 10 minutes")
# With this many different wrong codes outstanding, a right one is probably a guess too.
_GUESSING_FROM = 5
# Those that are being read from Redis, or that the client has yet to receive.
UNSENT_EVENTS = Quota(120_000, "too many events on their way to it; read those first")
# A game that is counted but not stored may be about to be, for this long.
_STARTING = 10 * SECOND


def admit_new_game(service: Service, client: str | None, table: Table) -> None:
    """Call this once the request is known to be good, and to be no repeat."""
    NEW_GAMES.spend(service, client)
    if not (client and table.is_joining):
        return
    if table.options.rated:
        check_may_play_rated(service, table.seats[0].player_id)
    game_id, may_wait = table.id, joining_lifetime(table.options, service.settings)
    addresses, most = service.store(AddressStore), MAX_WAITING_GAMES
    if isinstance(client, AppClient) and client.allowance:
        most *= client.allowance
        client = f"app {client.app_id}"
    if addresses.add_waiting(client, game_id, most, may_wait):
        return
    # A game doesn't know who created it, so those that have filled are only found out now.
    counted = addresses.waiting(client)
    tables = {each.id: each for each in service.store(GameStore).tables(list(counted))}
    closed = [
        each
        for each, since in counted.items()
        if (not tables[each].code if each in tables else since < now() - _STARTING)
    ]
    addresses.remove_waiting(client, closed)
    if not addresses.add_waiting(client, game_id, most, may_wait):
        detail = (
            f"Your address has {most} games waiting for players; "
            "resign some, or wait until they fill"
        )
        raise Problem("rate_limited", detail, retry_after=60)


def count_wrong_code(service: Service, client: str | None, code: str) -> None:
    # Whoever tries a code that has just closed was only too late.
    if client and not service.store(CodeStore).closed_as(code):
        WRONG_CODES.spend(service, client)
        # A guesser has no reason to try what can't be a code, so that is a slip.
        if could_be_code(code):
            window = WRONG_CODES.rate.get_expiry() * SECOND
            service.store(AddressStore).add_wrong_code(client, code, window)


def count_right_code(service: Service, client: str | None, *, is_public: bool) -> None:
    """For a code that is only looked up, which still shows a guesser the game."""
    _check_not_locked_out(service, client, is_public=is_public)
    if (
        client
        and not is_public
        and service.store(AddressStore).wrong_codes(client) >= _GUESSING_FROM
    ):
        LUCKY_GUESSES.spend(service, client)


def _check_not_locked_out(service: Service, client: str | None, *, is_public: bool) -> None:
    """A right code is refused too, or the refusals would tell a guesser which is right."""
    if not is_public:
        WRONG_CODES.check(service, client)


@contextmanager
def limited_join(service: Service, client: str | None, table: Table) -> Iterator[None]:
    """Take the seat inside this. A public game's code is no secret, so it has no limits."""
    _check_not_locked_out(service, client, is_public=table.options.public)
    addresses = service.store(AddressStore)
    if not client or table.options.public or addresses.is_waiting(client, table.id):
        yield
        return
    if is_guessing := addresses.wrong_codes(client) >= _GUESSING_FROM:
        LUCKY_GUESSES.check(service, client)
    JOINS.spend(service, client)
    yield
    # The seat is taken, so nothing may refuse the request now.
    with suppress(Problem):
        # People mistype less often than they get in, so each join makes up for one wrong code.
        addresses.excuse_wrong_code(client)
        if is_guessing:
            LUCKY_GUESSES.spend(service, client)
