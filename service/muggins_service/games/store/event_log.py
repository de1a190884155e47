"""A game's events as they are stored: packed together for each commit, in few bytes.

Events are most of a game's size, so a card is one letter, a word is a number, and `seq` and
the time are written once for the commit. The letters and numbers are part of the storage format.
"""

from collections.abc import Iterable, Sequence
from itertools import starmap
from string import ascii_letters
from typing import NamedTuple

from muggins_engine import DECK, Card, Combination, Event

from ...common.codec import Codec, UnknownFormat, encode
from ...common.cpu import paced
from ..table import Logged

# Only ever added to, at the end. A word that is not here is from a later release.
_WORDS = (
    *("joined", "cut_for_deal", "dealt", "discarded", "starter", "played", "go", "reset", "shown"),
    *("claimed", "scored", "missed", "passed", "timed_out", "finished", "rematch"),
    *("heels", "play", "last_card", "hand", "crib", "muggins"),
    *("fifteen", "thirty_one", "pair", "run", "flush", "nobs"),
    *("invited", "declined", "left", "removed", "took_over"),
    *("away", "returned", "offered_rematch"),
    *("said", "hello", "good_luck", "nice_hand", "well_played", "oops", "one_moment", "thanks"),
    *("good_game", "goodbye"),
)
_NUMBER = {word: number for number, word in enumerate(_WORDS)}
_LETTER = dict(zip(DECK, ascii_letters, strict=True))
_CARD = dict(zip(ascii_letters, DECK, strict=True))


class _PackedEvent(NamedTuple):
    """As an Event, less its `seq`. Unused fields at the end are left out."""

    type: int | str
    seat: int | None = None
    cards: str | None = None
    count: int | None = None  # type: ignore[assignment]
    source: int | str | None = None
    combinations: list[tuple[int | str, str, int]] | None = None
    points: int | None = None
    score: int | None = None
    position: int | None = None
    deal_number: int | None = None
    hands: list[str] | None = None
    crib: str | None = None
    game_id: str | None = None
    phrase: int | str | None = None


class _PackedCommit(NamedTuple):
    at: int
    first_seq: int
    events: list[_PackedEvent]


_PACKED_COMMIT: Codec[_PackedCommit] = Codec(_PackedCommit)


def pack_events(logged: Sequence[Logged]) -> bytes:
    """For the events of one commit."""
    at, first = logged[0]
    return encode((at, first.seq, [_pack(event) for _, event in logged]))


def unpack_events(stored: Sequence[bytes], after: int) -> list[Logged]:
    """The events past `after` in a log's last commits. Commits before those are not decoded."""
    commits = []
    for each in paced(stored[::-1]):
        commits.append(_PACKED_COMMIT.decode(each))
        if commits[-1].first_seq <= after + 1:
            break
    return [
        Logged(at, _unpack(seq, event))
        for at, first_seq, events in paced(commits[::-1])
        for seq, event in enumerate(events, first_seq)
        if seq > after
    ]


def _pack(event: Event) -> list[object]:
    _, type_, seat, cards, count, source, combinations, *numbers, hands, crib, game_id, said = event
    packed: list[object] = [
        _NUMBER[type_],
        seat,
        None if cards is None else _letters(cards),
        count,
        None if source is None else _NUMBER[source],
        None if combinations is None else list(starmap(_pack_combination, combinations)),
        *numbers,
        None if hands is None else list(map(_letters, hands)),
        None if crib is None else _letters(crib),
        game_id,
        None if said is None else _NUMBER[said],
    ]
    while packed[-1] is None:
        packed.pop()
    return packed


def _pack_combination(kind: str, cards: Iterable[Card], points: int) -> tuple[int | str, str, int]:
    return _NUMBER[kind], _letters(cards), points


def _unpack(seq: int, packed: _PackedEvent) -> Event:
    combinations = packed.combinations
    return Event(
        seq,
        _word(packed.type),
        packed.seat,
        None if packed.cards is None else _cards(packed.cards),
        packed.count,
        None if packed.source is None else _word(packed.source),
        None if combinations is None else tuple(starmap(_unpack_combination, combinations)),
        packed.points,
        packed.score,
        packed.position,
        packed.deal_number,
        None if packed.hands is None else tuple(map(_cards, packed.hands)),
        None if packed.crib is None else _cards(packed.crib),
        packed.game_id,
        None if packed.phrase is None else _word(packed.phrase),
    )


def _unpack_combination(kind: int | str, letters: str, points: int) -> Combination:
    return Combination(_word(kind), _cards(letters), points)


def _word(stored: int | str) -> str:
    if isinstance(stored, int) and 0 <= stored < len(_WORDS):
        return _WORDS[stored]
    raise UnknownFormat("an unknown word in an event")


def _letters(cards: Iterable[Card]) -> str:
    return "".join(map(_LETTER.__getitem__, cards))


def _cards(letters: str) -> tuple[Card, ...]:
    return tuple(map(_CARD.__getitem__, letters))
