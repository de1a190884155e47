"""Names in sentences. tests/web/test_names.py has a browser lay them out."""

import sys
import unicodedata

import pytest

from muggins_service.common.names import name_in_text


@pytest.mark.parametrize("name", ["Ann", "Zoë (2)", "李", "Ия\u200e", "👩\u200d👧", "अनु"])
def test_a_left_to_right_name_goes_into_a_sentence_as_it_is(api, name):
    player, _ = api.create(name, "Bob", setup={"dealer": 0})
    assert f"{name} deals." in [each["say"] for each in player.events()]


def test_every_character_that_has_a_say_in_direction_is_isolated_or_dropped():
    controls = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}
    for character in map(chr, range(sys.maxunicode + 1)):
        kind = unicodedata.bidirectional(character)
        if kind in ("R", "AL", "AN"):
            assert name_in_text(f"a{character}") == f"\u200e\u2068a{character}\u2069"
        elif kind in controls:
            assert name_in_text(f"a{character}b") == "ab"
