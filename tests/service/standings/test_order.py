"""Putting a whole league in order, which a page between dates has to do."""

import random

import gevent

from muggins_service.common import cpu
from muggins_service.standings import order
from muggins_service.standings.store import Entrant, Line
from muggins_service.standings.totals import Totals


def crowd(size):
    chance = random.Random(1)
    return [
        Line(
            number,
            Entrant(f"{chance.choice('aAbB')}{number:04}", False),
            Totals(*(chance.randint(-1, 1) for _ in Totals._fields)),
        )
        for number in range(size)
    ]


def test_the_best_come_first_and_those_who_tie_are_in_order_of_name():
    lines = crowd(500)
    expected = sorted(lines, key=lambda line: line.entrant.name.lower())
    expected.sort(key=lambda line: line.totals[:4], reverse=True)
    assert order.by_rank(lines) == expected
    assert order.by_rank(lines, most=30) == expected[:30]
    assert order.by_rank(lines, most=501) == expected


def test_other_requests_run_while_a_large_league_is_put_in_order(monkeypatch):
    # Every chance to pause is taken, so this doesn't depend on the machine's speed.
    monkeypatch.setattr(cpu, "_SLICE_SECONDS", -1)
    monkeypatch.setattr(cpu, "_SHARED_SLICE_SECONDS", -1)
    other_request = gevent.spawn(lambda: None)
    order.by_rank(crowd(100))
    assert other_request.ready()
