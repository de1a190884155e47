import gevent
import pytest

from muggins_service.common.problems import StoreUnavailable
from muggins_service.redis.connection import Connection
from muggins_service.tournaments.store import TournamentStore
from tests.support.tournaments import create


def test_listeners_who_wake_together_share_one_read_and_a_later_one_reads_afresh(api, shared_redis):
    (organiser,) = create(api, open=True)
    store, reads = TournamentStore(Connection(shared_redis.url)), []
    tournament_id, load = organiser.view()["id"], store.load
    store.load = lambda asked: reads.append(asked) or load(asked)
    listeners = gevent.joinall(
        [gevent.spawn(store.load_together, tournament_id) for _ in range(256)]
    )
    assert ({each.get().tournament.entrants for each in listeners}, len(reads)) == ({()}, 1)
    organiser.join("Ann")
    assert len(store.load_together(tournament_id).tournament.entrants) == 1


def test_a_shared_read_in_an_outage_is_refused_quietly(start_redis, capsys):
    redis = start_redis()
    store = TournamentStore(Connection(redis.url))
    redis.kill()
    with pytest.raises(StoreUnavailable):
        store.load_together("A" * 16)
    assert capsys.readouterr().err == ""
