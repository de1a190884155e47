"""Who laid each card of a written play. Where hands are not known, the ways are tried in turn."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from .._notation import Written, worth_of
from .._scoring import MAX_COUNT
from .._state import with_item
from .hands import KEPT, Hand, best_matches, cards_in, check_one_deck
from .lines import plain
from .model import UNKNOWN

GO, RESTART, CARD = "go", "/", "card"
Pause = Callable[[], object]
_MOST_TOKENS, _HIGHEST_CARD = 80, 10


class Token(NamedTuple):
    # A card, GO or RESTART.
    word: str
    is_late: bool = False


class Step(NamedTuple):
    """A seat lays the card with this index in its hand, or says go; or the count restarts."""

    kind: str
    seat: int
    card: int = 0
    is_late: bool = False


class Position(NamedTuple):
    hands: tuple[Hand, ...]
    # By seat: the indexes of the cards that it may still hold, and how many it does.
    may_hold: tuple[tuple[int, ...], ...]
    left: tuple[int, ...]
    # By seat: what each of those must be worth more than, since it has said go.
    floors: tuple[int, ...]
    # None once all the cards have been laid.
    turn: int | None
    total: int = 0
    last: int = -1
    passed: frozenset[int] = frozenset()
    steps: tuple[Step, ...] = ()

    def fitting(self, seat: int) -> list[Written]:
        """The cards that it may hold, and that would fit."""
        room, cards = MAX_COUNT - self.total, self.hands[seat].dealt
        least = {
            each: self.floors[seat] + 1 if cards[each] == UNKNOWN else worth_of(cards[each])
            for each in self.may_hold[seat]
        }
        return [cards[each] for each, worth in least.items() if worth <= room]


def tokens_in(text: str) -> list[Token]:
    """What is in brackets is a remark, such as the count."""
    tokens: list[Token] = []
    for part in re.split(r"(go|\*|[/|])", re.sub(r"[(\[][^()\[\]]*[)\]]", " ", plain(text))):
        if part == "*" and tokens:
            tokens[-1] = tokens[-1]._replace(is_late=True)
        elif part in (GO, "/", "|"):
            tokens.append(Token(GO if part == GO else RESTART))
        else:
            tokens += map(Token, cards_in(part))
    if Token(UNKNOWN) in (each._replace(is_late=False) for each in tokens):
        raise ValueError("a card that was played needs its rank; stop where your notes do")
    if len(tokens) > _MOST_TOKENS:
        raise ValueError("that is more than a deal's play can have")
    return tokens


class Search:
    """One serves a whole game, so that no text can take long."""

    def __init__(self, names: Sequence[str], pause: Pause) -> None:
        self._names, self._pause, self._tries_left = names, pause, 30_000
        self._tokens: Sequence[Token] = ()
        self._elsewhere: Sequence[Written] = ()
        # The reason why the way that got furthest could go no further.
        self._furthest = -1, ""

    def follow(
        self,
        tokens: Sequence[Token],
        hands: Sequence[Hand],
        lead: int,
        elsewhere: Sequence[Written],
    ) -> Position:
        """`elsewhere` are the deal's other cards. Raises ValueError if the play is impossible."""
        self._tokens, self._elsewhere, self._furthest = tokens, elsewhere, (-1, "")
        may_hold, seats = tuple(hand.may_keep for hand in hands), len(hands)
        start = Position(tuple(hands), may_hold, (KEPT,) * seats, (0,) * seats, lead)
        if (found := self._from(start, 0)) is None:
            raise ValueError(self._furthest[1])
        return found

    def _from(self, at: Position, index: int) -> Position | None:
        self._pause()
        self._tries_left -= 1
        if self._tries_left < 0:
            raise ValueError("it is too hard to tell who played what; write each go")
        if index == len(self._tokens):
            return at
        word, is_late = token = self._tokens[index]
        if word in (GO, RESTART) and not at.total:
            return self._from(at, index + 1)
        if at.turn is None:
            return self._fail(index, f"{word} is one card too many: everyone has played four")
        name, after_go = self._names[at.turn], _passed(at, at.turn, is_late and word == GO)
        if word not in (GO, RESTART) and at.total + worth_of(word) <= MAX_COUNT:
            for laid in self._ways_to_lay(at, at.turn, token):
                if found := self._from(laid, index + 1):
                    return found
            self._fail(index, f"{name} is to play, and {_why_not(at, at.turn, word)}")
        elif after_go is None:
            fits = next((x for x in at.fitting(at.turn) if x != UNKNOWN), "a card")
            why = f"{name} can't say go at {at.total}, since {fits} would fit"
            is_card = word not in (GO, RESTART)
            self._fail(index, f"{word} would pass 31, and {why}" if is_card else why)
        return after_go and self._from(after_go, index + (word == GO))

    def _fail(self, index: int, why: str) -> Position | None:
        self._furthest = max(self._furthest, (index, why), key=lambda each: each[0])
        return None

    def _ways_to_lay(self, at: Position, seat: int, token: Token) -> Iterator[Position]:
        if worth_of(token.word) <= at.floors[seat]:
            return
        for index, card in best_matches(token.word, at.hands[seat].dealt, at.may_hold[seat]):
            hands = with_item(at.hands, seat, at.hands[seat].with_card(index, card))
            with suppress(ValueError):
                if hands != at.hands:
                    check_one_deck([*(x for hand in hands for x in hand.dealt), *self._elsewhere])
                rest = tuple(each for each in at.may_hold[seat] if each != index)
                laid = at._replace(
                    hands=hands,
                    may_hold=with_item(at.may_hold, seat, rest),
                    left=with_item(at.left, seat, at.left[seat] - 1),
                    total=at.total + worth_of(card),
                    last=seat,
                    steps=(*at.steps, Step(CARD, seat, index, token.is_late)),
                )
                yield _with_next_turn(laid, seat)


def _why_not(at: Position, seat: int, card: Written) -> str:
    held = [at.hands[seat].dealt[each] for each in at.may_hold[seat]]
    if worth_of(card) <= at.floors[seat]:
        return f"can't have {card}, having said go when it would have fitted"
    if UNKNOWN in held:
        return f"can't have {card}, which is elsewhere in this deal"
    return f"has no {card}, only {' '.join(held)}"


def _passed(at: Position, seat: int, is_late: bool) -> Position | None:
    """None if the seat must hold a card that fits."""
    room, cards = MAX_COUNT - at.total, at.hands[seat].dealt
    too_high = [x for x in at.may_hold[seat] if cards[x] == UNKNOWN or worth_of(cards[x]) > room]
    if room >= _HIGHEST_CARD or len(too_high) < at.left[seat]:
        return None
    # Whoever laid the latest card never says go.
    said = () if seat == at.last else (Step(GO, seat, is_late=is_late),)
    passed = at._replace(
        may_hold=with_item(at.may_hold, seat, tuple(too_high)),
        floors=with_item(at.floors, seat, max(at.floors[seat], room)),
        passed=at.passed | {seat},
        steps=at.steps + said,
    )
    return _with_next_turn(passed, seat)


def _with_next_turn(at: Position, just_acted: int) -> Position:
    def clockwise(after: int) -> list[int]:
        seats = ((after + step) % len(at.left) for step in range(1, len(at.left) + 1))
        return [seat for seat in seats if at.left[seat]]

    for seat in clockwise(just_acted) if at.total < MAX_COUNT else ():
        if seat not in at.passed and (seat != at.last or at.fitting(seat)):
            return at._replace(turn=seat)
    steps, turn = (*at.steps, Step(RESTART, at.last)), next(iter(clockwise(at.last)), None)
    return at._replace(turn=turn, total=0, passed=frozenset(), steps=steps)
