"""How a game ends, what it is worth, and who deals the next."""

import pytest

from muggins_engine import IllegalMove, Result, Setup, preset, rematch_dealer
from tests.engine.table import SEATS, Table, at_play, at_starter, counting

# Played in this order, these cards peg only for B.
QUIET_PLAY = ("A play KH", "B play 9D", "A play KC", "B play AD", "A go")
QUIET_PLAY += ("A play 2C", "B play 7D", "A play 8H", "B play 7S")


def won_on_heels(rules, scores, players=2):
    """The last seat deals, and must be within two of the target."""
    return at_play("/" * (players - 1), starter="JS", rules=rules, scores=scores).game


def test_his_heels_can_win_before_a_card_is_played():
    table = at_starter("/", starter="JS", scores=(120, 119))
    assert table.do("A cut") == "starter JS, B +2 heels = 121, finished"
    assert table.game.result == Result(1, "target", (120, 121), "win", 1, "test", "")
    assert (table.game.phase, table.turn) == ("finished", "")


def test_the_non_dealer_counts_out_before_the_dealer_scores():
    table = at_play("KH KC 2C 8H / 9D AD 7D 7S", starter="QS", scores=(119, 118))
    table.do(*QUIET_PLAY)
    assert table.do("A claim KH KC", "A done") == "A +2 hand = 121, finished"
    assert table.game.scores == (121, 120)


def test_a_card_that_wins_scores_nothing_more_and_the_score_stops_at_the_target():
    table = at_play("KH 8C 7C 9H / 7S 9D TD 8D", scores=(120, 0))
    assert table.do("A play 7C", "B play 9D", "A play 8C") == "count 24, A +3 play = 121, finished"
    assert table.view().sides[0] == (121, 120)


def test_the_point_for_go_can_win():
    table = at_play("KH KC 2C 8H / 9D AD 7D 7S", scores=(0, 120))
    assert table.do(*QUIET_PLAY[:5]) == "A go, B +1 go = 121, finished"


def test_muggins_can_win_and_then_nothing_is_reported_missed():
    table = at_play(
        "KH KC 2C 8H / 9D AD 7D 7S", starter="5S", rules=preset("classic"), scores=(0, 58)
    )
    table.do(*QUIET_PLAY, "A done", "B muggins KH KC")
    assert table.do("B done") == "B +2 muggins = 61, finished"


@pytest.mark.parametrize(
    ("lurch", "target", "loser", "kind", "games_won"),
    [
        ("skunk", 121, 91, "win", 1),
        ("skunk", 121, 90, "skunk", 2),
        ("skunk", 121, 61, "skunk", 2),
        ("skunk", 121, 60, "double_skunk", 3),
        ("skunk", 61, 31, "win", 1),
        ("skunk", 61, 30, "skunk", 2),
        ("skunk", 61, 0, "double_skunk", 3),
        ("half", 61, 31, "win", 1),
        ("half", 61, 30, "lurch", 2),
        ("half", 121, 61, "win", 1),
        ("half", 121, 60, "lurch", 2),
        ("none", 121, 0, "win", 1),
    ],
)
def test_a_win_is_worth_more_the_further_the_loser_is_behind(lurch, target, loser, kind, games_won):
    result = won_on_heels(preset(lurch=lurch, target=target), (loser, target - 1)).result
    assert (result.kind, result.games_won) == (kind, games_won)


def test_with_three_players_the_better_loser_decides_the_skunk():
    assert won_on_heels(preset(), (10, 91, 120), players=3).result.kind == "win"
    assert won_on_heels(preset(), (90, 10, 120), players=3).result.kind == "skunk"


@pytest.mark.parametrize(
    ("players", "scores", "resigns", "winner"),
    [
        (2, (100, 0), "A", 1),
        (2, (100, 0), "B", 0),
        (3, (50, 10, 20), "A", 2),
        (3, (20, 50, 20), "B", 2),
        (3, (20, 20, 50), "C", 0),
        (4, (100, 0), "C", 1),
        (4, (0, 100), "D", 0),
    ],
)
def test_resigning_gives_a_plain_win_to_the_best_other_side(players, scores, resigns, winner):
    table = Table(players=players, setup=Setup(0, scores))
    assert table.do(f"{resigns} resign") == "finished"
    assert table.game.result[:5] == (winner, "resigned", scores, "win", 1)


def test_resigning_in_mid_count_pegs_nothing():
    table = counting("7H 8C 8D KS", "2C")
    scores = table.game.scores
    table.do("A claim 8C 8D", "B resign")
    assert (table.game.result.scores, table.view().show) == (scores, None)


@pytest.mark.parametrize("open_seats", [(), (1,)])
def test_resigning_before_the_first_deal_abandons_the_game(open_seats):
    table = Table(open_seats=open_seats)
    table.do("A resign")
    assert table.game.result[:5] == (None, "abandoned", (0, 0), None, 0)
    assert rematch_dealer(table.game) is None


@pytest.mark.parametrize(
    ("players", "scores", "dealer"),
    [(2, (5, 120), "A"), (3, (9, 5, 120), "B"), (3, (5, 5, 120), "A"), (4, (5, 120), "A")],
)
def test_the_lowest_loser_deals_a_rematch(players, scores, dealer):
    assert SEATS[rematch_dealer(won_on_heels(preset(), scores, players))] == dealer


def test_a_seat_that_resigned_while_ahead_still_deals_the_rematch():
    table = Table(players=4, setup=Setup(0, (0, 100)))
    table.do("D resign")
    assert rematch_dealer(table.game) == 1


def test_the_family_cuts_again_for_a_rematch():
    assert rematch_dealer(won_on_heels(preset("family"), (5, 120))) is None


def test_an_unfinished_game_has_no_rematch():
    with pytest.raises(IllegalMove) as caught:
        rematch_dealer(Table().game)
    assert caught.value.code == "game_not_finished"
