import pytest

from muggins_cli.terminal import printable


def test_an_isolated_name_is_printable():
    sentence = "\u2068דנה\u2069 and \u2068ليلى\u2069 win."
    assert printable(sentence) == sentence


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("a\u202eb", "a?b"),
        ("a\u2068b", "a?b"),
        ("a\u2069b", "a?b"),
        ("\u2067a\u2069", "?a?"),
        ("\u2068a\u202eb\u2069", "?a?b?"),
        ("\u2068a\x1b[2J\u2069", "?a?[2J?"),
        ("\u2068a\nb\u2069", "?a\nb?"),
        ("\u2068\u2068a\u2069", "?\u2068a\u2069"),
    ],
)
def test_any_other_control_is_replaced(text, shown):
    assert printable(text) == shown.replace("?", "\ufffd")
