"""The question that each decision of `muggins play` asks, and the move that an answer makes."""

from muggins_client import Move, View
from muggins_engine import HAND_KINDS

from ..cards import pick_cards
from ..terminal import Terminal, counted
from .screen import crib_name, in_order, seat_name

_VERBS = ("cut", "discard", "throw", "play", "claim", "muggins", "say")
_KINDS = {kind: kind for kind in HAND_KINDS} | {"15": "fifteen"}


def question(view: View, terminal: Terminal) -> str:
    you = view.you
    assert you is not None
    found = view.show.points if view.show else 0
    so_far = f" ({found} so far)" if found else ""
    match you.actions[0]:
        case "cut":
            return f"Cut {'for deal' if view.phase == 'cut_for_deal' else 'the starter'} [Enter]"
        case "discard":
            assert view.dealer is not None
            whose = "your" if view.dealer == you.seat else f"{seat_name(view, view.dealer)}'s"
            return f"Discard {counted(you.discard_count, 'card')} to {whose} {crib_name(view)}"
        case "play" if len(you.playable) == 1:
            return f"Play [Enter for {terminal.with_symbols(in_order(you.playable)[0])}]"
        case "play":
            return "Play"
        case "go":
            return "Nothing fits. Say go [Enter]"
        case "claim":
            return f"Claim a group, or done{so_far}"
    return f"Muggins? Call a group that was missed, or done{so_far}"


def read_move(line: str, view: View) -> Move:
    """Raises ValueError, with what to type instead. The rules are left to the service."""
    you = view.you
    assert you is not None
    action, words = you.actions[0], line.split()
    if words and words[0].lower() in _VERBS:
        del words[0]
    text = " ".join(words)
    word = text.lower()

    if action == "cut":
        if text and not (text.isdecimal() and len(text) <= 2 and int(text) <= 51):
            raise ValueError("Press Enter to cut, or type a position from 0 to 51")
        return Move("cut", position=int(text) if text else None)
    if view.show and view.starter:
        if word in ("done", "d", "pass", "no", "n"):
            return Move("done")
        kind = _KINDS.get(words[0].lower()) if words else None
        cards = pick_cards(" ".join(words[bool(kind) :]), (*view.show.cards, view.starter))
        if not cards:
            raise ValueError("Type cards that score together, such as 7 8, or type done")
        return Move(action, cards=tuple(cards), kind=kind)
    if view.phase == "play" and (word == "go" or (action == "go" and not text)):
        return Move("go")
    if not text and len(you.playable) == 1:
        return Move.play(you.playable[0])

    cards = pick_cards(text, in_order(you.hand))
    due = you.discard_count if action == "discard" else 1
    if len(cards) != due:
        raise ValueError(f"Type {counted(due, 'card')} from {' '.join(in_order(you.hand))}")
    return Move.discard(cards) if action == "discard" else Move.play(cards[0])
