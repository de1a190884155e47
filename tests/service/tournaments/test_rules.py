"""Pairing and ranking, for every size of field."""

import random
from collections import Counter, defaultdict

import pytest

from muggins_service.tournaments.rules.knockout import usual_qualifiers, with_bracket
from muggins_service.tournaments.rules.late_entry import not_begun, redrawn
from muggins_service.tournaments.rules.pairings import Pairing, Score
from muggins_service.tournaments.rules.progress import Draw, Playoff, decided
from muggins_service.tournaments.rules.round_robin import round_robin
from muggins_service.tournaments.rules.scorecards import Scorecard, in_order, standings
from muggins_service.tournaments.rules.tables import in_play, with_tables

SIZES = range(2, 257)


def check_evening(size, games):
    pairings = round_robin(range(size), games)
    played = Counter(entrant for each in pairings for entrant in each.entrants)
    assert played == dict.fromkeys(range(size), games)
    in_rounds = [(each.round, entrant) for each in pairings for entrant in each.entrants]
    assert len(set(in_rounds)) == len(in_rounds)
    met = Counter(frozenset(each.entrants) for each in pairings)
    assert {len(pair) for pair in met} == {2}
    assert len(met) == size * min(games, size - 1) // 2
    assert max(met.values()) == -(-games // (size - 1)) <= min(met.values()) + 1
    dealt = Counter(each.entrants[each.dealer] for each in pairings)
    assert {abs(2 * dealt[entrant] - games) for entrant in range(size)} == {games % 2}
    deals = defaultdict(str)
    for each in pairings:
        for place, entrant in enumerate(each.entrants):
            deals[entrant] += "DP"[place != each.dealer]
    too_long = 3 if games < size else 5
    assert not [x for x in deals.values() if "D" * too_long in x or "P" * too_long in x]
    against = Counter(
        (each.entrants[each.dealer], each.entrants[1 - each.dealer]) for each in pairings
    )
    assert all(abs(number - against[b, a]) <= 1 for (a, b), number in against.items())


def test_an_evening_gives_equal_games_new_opponents_and_even_first_deals():
    chance = random.Random(1)
    for size in SIZES:
        short = chance.randint(1, 9)
        every = range(1, 3 * size) if size <= 12 else [size - 1] * (size < 40 or size > 254)
        for games in {short + short * size % 2, *every}:
            if games * size % 2 == 0:
                check_evening(size, games)


def test_a_latecomer_plays_as_many_as_anyone_and_adds_little_more_than_the_rounds_missed():
    chance, drawn = random.Random(1), 0
    for _ in range(150):
        size = chance.randint(3, 14)
        games = chance.choice([size - 1, 2, 4, 6, 8, 9 + size % 2])
        pairings = with_tables(round_robin(range(size), games), 0)
        missed = chance.randrange(games - 1)
        pairings = [each._replace(is_over=each.round <= missed) for each in pairings]
        loose = not_begun(pairings)
        if len({entrant for each in loose for entrant in pairings[each].entrants}) < size:
            continue
        games += games == size - 1 or games % 2
        fixed = [each for number, each in enumerate(pairings) if number not in loose]
        new = redrawn(Draw(tuple(range(size)), tuple(pairings)), size, games)
        if new is None and games > size:
            continue
        whole, drawn = with_tables([*fixed, *new], len(fixed)), drawn + 1
        played = Counter(entrant for each in whole for entrant in each.entrants)
        assert played == dict.fromkeys(range(size + 1), games)
        places = [(x.round, y) for x in whole for y in (*x.entrants, ("table", x.table))]
        assert len(set(places)) == len(places)
        assert in_play(whole) >= {n for n, x in enumerate(fixed) if not x.is_over}
        assert max(Counter(frozenset(x.entrants) for x in new).values()) <= -(-games // size)
        dealt = Counter(each.entrants[each.dealer] for each in whole)
        assert all(abs(2 * dealt[entrant] - games) <= 3 for entrant in played)
        assert max(each.round for each in whole) <= games + missed + 3
    assert drawn > 100


def test_a_bracket_gives_byes_to_the_top_seeds_who_meet_as_late_as_they_can():
    for size in SIZES:
        pairings, lines = with_bracket((), range(size), 1), 1 << (size - 1).bit_length()
        playing = {x for each in pairings if each.round == 1 for x in each.entrants}
        assert (len(pairings), playing) == (size - 1, set(range(lines - size, size)))
        draw = played_out(range(size), pairings, by_seed)
        # When the better seed always wins, the seeds in each pairing add up to the same.
        assert all(sum(each.entrants) == (lines >> each.round - 1) - 1 for each in draw.pairings)
        assert (draw.pairings[-1].entrants, draw.winner(())) == ((0, 1), 0)
        places = [place for place, _ in standings(draw.field, draw.pairings)]
        assert places == [1 + (seed and 1 << seed.bit_length() - 1) for seed in range(size)]


@pytest.mark.parametrize(
    ("entrants", "qualifiers", "byes"),
    [(60, 15, 1), (108, 27, 5), (132, 33, 31), (2, 2, 0), (9, 3, 1)],
)
def test_a_playoff_has_the_congresss_qualifiers_and_byes(entrants, qualifiers, byes):
    first_round = [x for x in with_bracket((), range(qualifiers), 3) if x.round == 1]
    assert (usual_qualifiers(entrants), qualifiers - 2 * len(first_round)) == (qualifiers, byes)


def test_cards_rank_by_game_points_wins_spread_plus_points_and_then_head_to_head():
    figures = [(16, 7, 0, 0), (14, 6, 0, 0), (13, 6, 74, 0), (13, 6, 71, 99), (13, 5, 99, 99)]
    figures += [(12, 6, 90, 95), *[(12, 6, 90, 91)] * 3]
    cards = [
        Scorecard(n, 9, wins, points, *rest) for n, (points, wins, *rest) in enumerate(figures)
    ]
    cards[6].beaten[8] = cards[7].beaten[0] = 1
    placed = [(place, scorecard.entrant) for place, scorecard in in_order(cards[::-1])]
    assert placed == [*((n + 1, n) for n in range(7)), (8, 8), (8, 7)]


def by_seed(pairing):
    return Score(int(pairing.entrants[0] > pairing.entrants[1]), 5, 2)


def played_out(field, pairings, score_of, seeds=None, withdrawn=()):
    pairings, seeds = list(pairings), {x: n for n, x in enumerate(seeds or field)}
    for number, pairing in enumerate(pairings):
        while not (pairing := decided(pairing, withdrawn, seeds)).is_over:
            pairing = pairing._replace(scores=(*pairing.scores, score_of(pairing)))
        pairings[number] = pairing
        if pairing.feeds:
            following, side = pairing.feeds
            entrants = list(pairings[following].entrants)
            entrants[side] = pairing.winner
            pairings[following] = pairings[following]._replace(entrants=tuple(entrants))
    return Draw(tuple(field), tuple(pairings))


def test_a_match_goes_to_the_majority_a_skunk_is_one_win_and_the_loser_deals():
    dealers, winners = [], iter([0, 1, 1, 0, 1])

    def score_of(pairing):
        dealers.append(pairing.next_dealer)
        return Score(next(winners), 40, 3)

    draw = played_out((0, 1), [Pairing(1, (0, 1), best_of=5)], score_of)
    assert (dealers, draw.pairings[0].wins, draw.winner(())) == ([None, 1, 0, 0, 1], (2, 3), 1)


@pytest.mark.parametrize(("withdrawn", "winner"), [((), 7), ({7}, 3), ({3}, 7), ({3, 7}, 7)])
def test_when_neither_plays_a_knockout_the_higher_seed_goes_on(withdrawn, winner):
    draw = played_out((3, 7), with_bracket((), (7, 3), 3), lambda _: Score(None), (7, 3), withdrawn)
    assert draw.pairings[0].winner == winner
    assert draw.winner(withdrawn) == (winner if len(withdrawn) == 1 else None)


@pytest.mark.parametrize("playoff", [None, Playoff(2), Playoff(3)], ids=str)
def test_no_title_or_last_qualifying_place_goes_by_the_order_of_entry(playoff):
    chance, tiebreaks = random.Random(1), 0

    def score_of(_):
        return Score(None) if chance.random() < 0.05 else Score(chance.randrange(2), 10, 2)

    for _ in range(300):
        field = range(chance.randint(2, 9))
        withdrawn = {each for each in field if chance.random() < 0.15}
        draw = played_out(field, round_robin(field, 2), score_of)
        cards = {card.entrant: card for _, card in standings(*draw)}
        while more := draw.tiebreaks(playoff, withdrawn):
            assert not withdrawn.intersection(*(each.entrants for each in more))
            draw = draw._replace(
                pairings=draw.pairings + played_out(field, more, score_of).pairings
            )
            tiebreaks += 1
        table = standings(*draw)
        assert {card.entrant: card for _, card in table} == cards
        places = [place for place, card in table if card.entrant not in withdrawn]
        if playoff:
            edge = places[playoff.qualifiers - 1 : playoff.qualifiers + 1]
            assert len(set(edge)) == len(edge)
        elif (winner := draw.winner(withdrawn)) is not None:
            assert (1, cards[winner]) in table
            assert places.count(1) == (winner not in withdrawn)
        else:
            assert not table[0].scorecard.wins or 1 not in places
    assert tiebreaks > 50
