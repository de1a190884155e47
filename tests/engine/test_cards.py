import pytest

from muggins_engine import DECK, card_name, count_of, parse_card, rank_of, value_of


@pytest.mark.parametrize(
    "text", ["TH", "th", " 10H ", "0h", "10♥", "T♡", "10♥\ufe0f", "10❤\ufe0f", "１０Ｈ", "\tTh\n"]
)
def test_a_card_is_read_as_people_type_it(text):
    assert parse_card(text) == "TH"


def test_every_card_is_read_in_lower_case_and_with_either_symbol():
    assert len(set(DECK)) == 52
    for card in DECK:
        symbols = {"C": "♣♧", "D": "♦♢", "H": "♥♡", "S": "♠♤"}[card[1]]
        assert {parse_card(card[0].lower() + end) for end in card[1].lower() + symbols} == {card}


@pytest.mark.parametrize(
    "text", ["", " ", "5", "10", "H", "H5", "1H", "11H", "00H", "5X", "5 H", "5HH", "\ud800"]
)
def test_anything_else_is_refused_with_an_example(text):
    with pytest.raises(ValueError, match=r"is not a card.*5H"):
        parse_card(text)


def test_a_long_text_is_not_repeated_in_full():
    with pytest.raises(ValueError, match=r"^'x{20}…' is not"):
        parse_card("x" * 10_000)


def test_court_cards_differ_in_rank_and_not_in_value():
    spades = DECK[3::4]
    assert [rank_of(card) for card in spades] == list(range(1, 14))
    assert [value_of(card) for card in spades] == [*range(1, 11), 10, 10, 10]
    assert count_of(spades) == 85


def test_cards_have_spoken_names():
    assert [card_name(card) for card in ("AC", "2D", "TH", "KS")] == [
        "ace of clubs",
        "two of diamonds",
        "ten of hearts",
        "king of spades",
    ]
