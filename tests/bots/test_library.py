import random
import subprocess
import sys

import msgspec
import pytest

import muggins_bots
import muggins_engine as engine
from examples.bot import choose
from muggins_bots import advise_discard, advise_play, engine_view, hint, play_game, player_view
from muggins_client import Client, Move
from tests.support.deals import HANDS, SETUP
from tests.support.processes import environment
from tests.support.programs import code_blocks

AUTO = {"cut": True, "go": True, "count": True}


@pytest.fixture
def client(api):
    with Client(api.url) as client:
        yield client


def judged(game):
    """Without `seq`, since a house bot on the service discards before the other seat does."""
    seats = msgspec.to_builtins(game.analysis())
    return [seat | {"decisions": [x | {"seq": 0} for x in seat["decisions"]]} for seat in seats]


@pytest.mark.parametrize(("house", "rules"), [("club", "standard"), ("expert", "family")])
def test_one_function_plays_the_same_game_in_process_and_over_http(client, house, rules):
    here = play_game([choose, getattr(muggins_bots, house)], rules=rules, seed="s", first_dealer=1)
    seats, setup = [{"name": "A", "auto": AUTO}, {"bot": house}], {"seed": "s", "dealer": 1}
    there = client.create_game(seats, rules=rules, setup=setup)
    there.run(choose)
    assert there.view.result.scores == here.result.scores
    assert judged(there) == judged(here)


@pytest.mark.parametrize("name", ["random", "novice", "club", "expert"])
def test_a_house_bot_plays_a_seat_by_hand_where_it_must_claim_each_point(client, name):
    rules = {"preset": "classic", "target": 61}
    game = client.create_game(["Ann", {"bot": "club"}], rules=rules, allow={"auto_count": False})
    game.run(getattr(muggins_bots, name))
    events = client.game(game.id).updates(after=0).events
    assert any(each.type == "scored" and (each.seat, each.source) == (0, "hand") for each in events)
    assert not any(each.source == "muggins" for each in events)


@pytest.mark.parametrize(("rules", "players"), [("classic", 2), ("family", 3), ("standard", 4)])
def test_a_view_is_the_same_after_it_has_been_the_clients(rules, players):
    game, _ = engine.new_game(engine.preset(rules, target=61), seed="s", players=players)
    while game.waiting_on:
        seat = game.waiting_on[0]
        seen = player_view(engine.view(game, seat))
        assert engine_view(seen) == engine.view(game, seat)
        assert engine.unclaimed(seen) == engine.unclaimed(engine.view(game, seat))
        game, _ = engine.apply(game, seat, muggins_bots.novice(seen))
    with pytest.raises(ValueError, match="no decision to make"):
        muggins_bots.expert(engine.view(game, 0))
    with pytest.raises(ValueError, match="spectator"):
        player_view(engine.view(game, None))


def test_the_engine_takes_a_move_in_any_of_its_forms():
    game, _ = engine.new_game(engine.preset("standard"), seed="s", setup=engine.Setup(0))
    cards = engine.view(game, 0).you.hand[:2]
    expected = engine.apply(game, 0, engine.Discard(cards))
    typed = {"action": "discard", "cards": [card.lower() for card in cards]}
    assert engine.apply(game, 0, Move.discard(cards)) == engine.apply(game, 0, typed) == expected
    for wrong in (None, "discard", {"action": "dance"}):
        with pytest.raises(TypeError, match="is not an action"):
            engine.apply(game, 0, wrong)


def test_advice_is_what_the_service_gives(client):
    game = client.create_game(["Ann", "Bob"], setup=SETUP)
    assert hint(game.view) == game.hint()
    for hand in (HANDS[0], "5-5-J-Q-2-9"):
        here = advise_discard(hand, dealer=True, scores=[100, 111])
        there = client.advise_discard(hand, dealer=True, scores=[100, 111])
        assert msgspec.to_builtins(here) == msgspec.to_builtins(there)
    assert advise_play("4 7 8 K", "7") == client.advise_play("4 7 8 K", "7")
    with pytest.raises(ValueError, match="1X"):
        advise_discard("5 5 J Q 2 1X", dealer=True)


def test_an_illegal_move_raises_the_engines_error():
    with pytest.raises(engine.IllegalMove, match="hold"):
        play_game([lambda view: Move.discard(["AS", "AH"]), muggins_bots.club], seed="s")


def test_the_guides_examples_run(capsys):
    random.seed(1)
    for block in code_blocks("docs/library.md", "python"):
        exec(block, {})
    printed = capsys.readouterr().out
    assert all(shown.strip("…\n") in printed for shown in code_blocks("docs/library.md", "text"))


@pytest.mark.parametrize(
    "wrong", [{"scores": [1]}, {"scores": [5, 3, 4]}, {"scores": [-50, 3]}, {"players": 5}]
)
def test_advice_names_what_is_wrong_with_a_position(wrong):
    with pytest.raises(ValueError, match=f"^{next(iter(wrong))}: must be"):
        advise_discard("5-5-J-Q-2-9", dealer=True, **wrong)


SEEDED_GAMES = """
import muggins_bots as bots
house = [bots.random, bots.novice, bots.club, bots.expert]
for table in [*([bot, bot] for bot in house), house, [bots.random] * 3]:
    games = [bots.play_game(table, rules="classic", seed=seed).events for seed in ("s", "t", "s")]
    assert games[0] == games[2] != games[1]
    print(games[0])
"""


def test_a_seed_repeats_every_house_bots_game_in_any_process():
    first, second = (
        subprocess.check_output(
            [sys.executable, "-c", SEEDED_GAMES], env=environment(PYTHONHASHSEED=each), text=True
        )
        for each in "12"
    )
    assert first == second
    assert len(set(first.splitlines())) == 6
