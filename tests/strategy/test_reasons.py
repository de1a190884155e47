"""What advice tells a learner is true."""

import pytest

from muggins_engine import count_of, preset, score_play, view
from muggins_strategy import described
from muggins_strategy.advice import advise_discard, advise_play, hint
from tests.strategy.games import cards, every_deal, turns_to


@every_deal
def test_a_reason_never_rules_out_a_reply_that_the_next_player_has(name, players):
    said = set()
    for game, seen, _ in turns_to("play", name, players, games=2):
        held = view(game, (seen.you.seat + 1) % players).you.hand
        for choice in hint(seen):
            pile, reason = (*seen.pile, *choice.cards), choice.reason
            fitting = [card for card in held if count_of([*pile, card]) <= 31]
            claims = {
                "no cards left": not held,
                "can't play on it": not fitting,
                "can't make": not any(score_play((*pile, card)) for card in fitting),
                "could make": bool(held),
                "ends the play": sum(seat.cards_left for seat in seen.seats) == 1,
            }
            for words, is_true in claims.items():
                if words in reason:
                    assert is_true, (reason, seen)
                    said.add(words)
    assert len(said) >= 4


@pytest.mark.parametrize(
    ("hand", "pile", "known", "card", "words"),
    [
        ("5H 4C 9D KS", "", {}, "5H", "a pair with a 5, or fifteen with any ten-card."),
        ("4H 4C 4D 4S", "", {}, "4H", "can't make fifteen, 31, a pair or a run"),
        ("8H 4C 9D KS", "8C", {}, "8H", "could make three of a kind with an 8."),
        ("8H 4C 9D KS", "7C", {}, "8H", "Fifteen for two. The next player could make a run with"),
        ("8H 4C 9D KS", "7C", {}, "8H", "a 6 or a 9"),
        ("AH 2C", "KH QD 5S", {}, "AH", "The next player can't play on it."),
        ("6H 2C 3D", "KH 5D TS", {}, "6H", "Thirty-one for two. The count starts again."),
        ("5H 4C 9D KS", "TC", {"scores": (119, 0), "starter": "2D"}, "5H", "That wins the game."),
        ("5H 4C 9D KS", "TC", {"scores": (119, 0), "starter": "2D"}, "4C", "five of hearts wins"),
    ],
)
def test_a_cards_reason_says_what_can_follow(hand, pile, known, card, words):
    choices = advise_play(described.playing(preset(), cards(hand), cards(pile), **known))
    assert words in next(choice.reason for choice in choices if choice.cards == (card,))


def test_a_discards_reason_gives_its_points_and_names_the_better_one():
    position = described.discarding(preset("family_six"), cards("5H 5C JD QS 2C 8H"), False, 2)
    reasons = {" ".join(choice.cards): choice.reason for choice in advise_discard(position)}
    assert "score at least 10 points" in reasons["2C 8H"]
    assert "their kitty will average" in reasons["2C 8H"]
    assert "may score nothing" in reasons["5C 5H"]
    assert "Discarding the two of clubs and the eight of hearts leaves a" in reasons["5C 5H"]
