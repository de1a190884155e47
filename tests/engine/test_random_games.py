"""What must hold at every position of every variant."""

import random
import re
from itertools import pairwise

import pytest

from muggins_engine import (
    DECK,
    SOURCES,
    IllegalMove,
    apply,
    card_name,
    event_for,
    say,
    score_hand,
    total,
    unclaimed,
    view,
)
from tests.engine import reference
from tests.engine.random_games import TABLES, all_events, moves_to_try, random_game, seed_of

every_table = pytest.mark.parametrize("table", TABLES, ids=lambda table: "{}-{}-{}".format(*table))
NAMES = ["North", "East", "South", "West"]
BY_NAME = {card_name(card): card for card in DECK}
CARD = re.compile(r"\b[A2-9TJQK][CDHS]\b")
CARD_NAME = re.compile(r"\w+ of (?:clubs|diamonds|hearts|spades)")


def cards_in(text):
    spoken = CARD_NAME.findall(text) if " of " in text else ()
    return {*CARD.findall(text), *(BY_NAME[name] for name in spoken)}


def deals(table):
    """Each deal's events, from its `dealt` on."""
    events = all_events(table)
    starts = [index for index, event in enumerate(events) if event.type == "dealt"]
    return [events[start:end] for start, end in pairwise([*starts, len(events)])]


@every_table
def test_a_game_ends_with_one_side_at_the_target(table):
    game, events = random_game(table)[-1].game, all_events(table)
    assert game.scores.count(game.rules.target) == 1
    assert game.scores[game.result.winner] == game.rules.target
    assert [event.type for event in events[-2:]] == ["scored", "finished"]
    assert [event.score for event in events].count(game.rules.target) == 1


@every_table
def test_every_card_comes_from_the_published_deck_and_none_is_lost(table):
    game = random_game(table)[0].game
    players, shape = game.players, game.rules.deal_shape(game.players)
    first_dealer = deals(table)[0][0].seat
    for number, (dealt, *events) in enumerate(deals(table), 1):
        dealer = (first_dealer + number - 1) % players
        hands, crib, rest = reference.deal(
            seed_of(table),
            "",
            number,
            players=players,
            dealer=dealer,
            each=shape.hand,
            to_crib=shape.to_crib,
        )
        assert (dealt.seat, dealt.deal_number, dealt.hands) == (dealer, number, hands)
        assert dealt.crib == tuple(crib)
        held, played = [list(hand) for hand in hands], [[] for _ in hands]
        for event in events:
            if event.type in ("discarded", "played"):
                for card in event.cards:
                    held[event.seat].remove(card)
                    (crib if event.type == "discarded" else played[event.seat]).append(card)
            elif event.type == "starter":
                assert event.cards[0] in rest
            elif event.type == "shown":
                assert not any(held)
                expected = crib if event.source == "crib" else played[event.seat]
                assert (len(event.cards), set(event.cards)) == (4, set(expected))


@every_table
def test_both_pegs_follow_the_scored_events(table):
    sides = len(random_game(table)[0].game.scores)
    pegs = [(0, 0)] * sides
    for game, events in random_game(table):
        for event in (event for event in events if event.type == "scored"):
            side = event.seat % sides
            assert event.source in SOURCES
            assert event.points == total(event.combinations)
            if event.points:
                pegs[side] = (min(pegs[side][0] + event.points, game.rules.target), pegs[side][0])
            assert event.score == pegs[side][0]
        assert list(view(game, None).sides) == pegs


@every_table
def test_every_point_in_a_hand_is_pegged_or_reported_missed(table):
    rules = random_game(table)[0].game.rules
    for events in deals(table)[:-1]:
        [starter] = next(event.cards for event in events if event.type == "starter")
        owed = 0
        for event in events:
            if event.type == "shown":
                assert owed == 0
                crib = event.source == "crib"
                owed = total(score_hand(event.cards, starter, crib=crib, rules=rules))
            elif event.type in ("scored", "missed") and event.source in ("hand", "crib", "muggins"):
                owed -= event.points
        assert owed == 0


@every_table
def test_seq_has_no_gaps_and_moves_whenever_the_public_view_changes(table):
    events = all_events(table)
    assert [event.seq for event in events] == list(range(1, len(events) + 1))
    for before, after in pairwise(random_game(table)):
        assert after.game.seq == before.game.seq + len(after.events)
        assert after.events or view(after.game, None) == view(before.game, None)


def with_known_cards(table):
    """Each position and event, with the cards that each viewer may know by then."""
    viewers = [None, *range(table[1])]
    known = {viewer: set() for viewer in viewers}
    for game, events in random_game(table):
        for event in events:
            if event.type == "dealt":
                known = {None: set(), **dict(enumerate(map(set, event.hands)))}
            elif event.type in ("cut_for_deal", "starter", "played", "shown"):
                known = {viewer: known[viewer] | set(event.cards) for viewer in viewers}
            yield game, event, known
        yield game, None, known


@every_table
def test_no_view_event_or_sentence_tells_a_card_or_the_seed_early(table):
    cuts = [None] * table[1]
    for game, event, known in with_known_cards(table):
        if event and event.type == "cut_for_deal":
            cuts[event.seat] = event.cards[0]
        for viewer, may_know in known.items():
            if event:
                shown = event_for(event, viewer)
                sentence = say(event, game, NAMES[: table[1]])
                assert sentence == say(shown, game, NAMES[: table[1]])
                text = f"{shown} {sentence}"
            else:
                seen = view(game, viewer)
                # The cuts for deal came from other decks, and stay on the table.
                assert [seat.cut for seat in seen.seats] == cuts
                seats = [seat._replace(cut=None) for seat in seen.seats]
                text = f"{seen._replace(seats=seats)} {game!r}"
            assert cards_in(text) <= may_know
            assert (seed_of(table) in text) == (not event and game.result is not None)


@every_table
def test_what_the_view_offers_is_accepted_and_the_rest_refused_discreetly(table):
    rng = random.Random(seed_of(table))
    positions = [(game, known) for game, event, known in with_known_cards(table) if not event]
    for game, known in [positions[0], *rng.sample(positions, 30), positions[-1]]:
        before = hash(game)
        for seat in range(game.players):
            seen = view(game, seat)
            assert bool(seen.you.actions) == (seat in seen.waiting_on)
            for action, offered in moves_to_try(rng, seen, DECK):
                if offered:
                    assert apply(game, seat, action)[0].seq > game.seq
                    continue
                with pytest.raises(IllegalMove) as caught:
                    apply(game, seat, action)
                assert cards_in(caught.value.detail) <= known[seat] | cards_in(repr(action))
                assert seed_of(table) not in caught.value.detail
        assert hash(game) == before


def test_the_random_games_reach_every_kind_of_event_and_score():
    events = [event for table in TABLES for event in all_events(table)]
    assert {event.source for event in events if event.type == "scored"} == set(SOURCES)
    assert {"go", "reset", "claimed", "passed", "missed"} <= {event.type for event in events}


@every_table
def test_a_view_tells_what_is_left_to_find_in_a_count(table):
    for game, _ in random_game(table):
        seen = view(game, None)
        if seen.show is None:
            assert unclaimed(seen) == ()
            continue
        crib = seen.show.source == "crib"
        scoring = score_hand(seen.show.cards, seen.starter, crib=crib, rules=game.rules)
        assert list(unclaimed(seen)) == [each for each in scoring if each not in seen.show.claimed]
