"""Results at chosen times and scores, written by an in-process service."""

from datetime import datetime

from msgspec.structs import replace

from muggins_engine import Resign, Setup, apply, new_game, preset
from muggins_service.common.ids import new_id
from muggins_service.common.times import DAY, now
from muggins_service.games.commit import finish
from muggins_service.games.options import Options
from muggins_service.games.store import Escort
from muggins_service.games.store.games import GameStore
from muggins_service.games.table import Seat, Table


def milliseconds(time):
    return round(datetime.fromisoformat(time).timestamp() * 1000)


def add_result(client, club, winner, loser, margin=10, at=None):
    """A scored concession, which the winner is counted as winning by `margin`."""
    service, setup = client.application.extensions["muggins"], Setup(0, (0, 121 - margin))
    game, _ = apply(new_game(preset(concession="scored"), seed="", setup=setup)[0], 1, Resign())
    seats = tuple(Seat(name, has_discarded=True) for name in (winner, loser))
    table = Table(new_id(), game, seats, Options(club=club), "", now(), 1, now() + DAY)
    table = replace(table, finished_at=at or now(), is_counted=True)
    service.store(GameStore).commit(table, None, [], b"", (), [], b"", DAY, Escort([], [], []))
    finish(service, table)
    return table
