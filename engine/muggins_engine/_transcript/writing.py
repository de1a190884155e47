"""From a game's events to text."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from .._events import Event
from .._game import Game
from .._scoring import Combination, score_hand
from .._state import with_item
from .headers import REASONS, are_labels, rules_as_text
from .lines import quoted
from .model import LETTERS, VERSION
from .show import without


def write_transcript(
    game: Game,
    events: Iterable[Event],
    names: Sequence[str],
    *,
    scores: Sequence[int] = (),
    headers: Mapping[str, str] = {},
) -> str:
    """`events` have every seat's cards. Give `scores` if the game did not begin at nothing."""
    lines = [f"Cribbage {VERSION}", f"Players: {', '.join(map(quoted, names))}"]
    lines.append(f"Rules: {rules_as_text(game.rules)}")
    lines += [f"{name}: {quoted(value)}" for name, value in headers.items()]
    labels = names if are_labels(names) else LETTERS
    writer = _Writer(game, labels, tuple(scores) or (0,) * len(game.scores))
    for event in events:
        writer.follow(event)
    return "\n".join([*lines, *writer.lines(), ""])


def _dashed(scores: Iterable[int]) -> str:
    return "-".join(map(str, scores))


class _Writer:
    def __init__(self, game: Game, labels: Sequence[str], scores: tuple[int, ...]) -> None:
        self._game, self._labels, self._scores = game, labels, scores
        self._cuts, self._lines, self._late = list[str](), list[str](), set[int]()
        self._begin(Event(0, "dealt"))

    def _begin(self, dealt: Event) -> None:
        self._dealt, self._thrown, self._starter = dealt, dict[int, str](), ""
        self._play, self._show = list[str](), list[str]()
        self._cut_card = ""
        # In the count that is under way: what has not been found, and who may yet call it.
        self._left, self._callers = list[Combination](), list[int]()

    def follow(self, event: Event) -> None:
        seat, cards = event.seat or 0, " ".join(event.cards or ())
        at = f" at {event.position}" if event.position else ""
        match event.type:
            case "timed_out":
                self._late.add(seat)
            case "cut_for_deal":
                self._cuts.append(f"{self._labels[seat]} {cards}{at}{self._mark(seat)}")
            case "dealt":
                self._lines += self._deal_lines()
                self._begin(event)
                self._late.clear()
                heading = f"Deal {event.deal_number}: {self._labels[seat]} deals"
                self._lines += ["", heading + f" at {_dashed(self._scores)}" * any(self._scores)]
            case "discarded":
                self._thrown[seat] = f", throws {cards}{self._mark(seat)}"
            case "starter":
                self._cut_card, self._starter = (
                    cards,
                    f"{cards}{at and ', cut'}{at}{self._mark(seat)}",
                )
            case "played" | "go":
                self._play.append((cards or "go") + self._mark(seat))
            case "reset":
                self._play.append("/")
            case "shown":
                self._turn_up(event, seat)
            case "scored":
                self._scores = with_item(self._scores, seat % len(self._scores), event.score or 0)
                if event.source in ("hand", "crib", "muggins"):
                    self._take_turn(seat, event)
            case "passed":
                self._take_turn(seat, event)
            case "missed":
                # The last seat to pass has no event of its own.
                for caller in self._callers.copy():
                    self._take_turn(caller, Event(0, "passed"))

    def _mark(self, seat: int) -> str:
        is_late = seat in self._late
        self._late.discard(seat)
        return "*" * is_late

    def _turn_up(self, event: Event, counter: int) -> None:
        game, is_crib = self._game, event.source == "crib"
        self._left = [
            *score_hand(event.cards or (), self._cut_card, crib=is_crib, rules=game.rules)
        ]
        others = ((counter + step) % game.players for step in range(1, game.players))
        self._callers = [
            x for x in others if game.rules.muggins and (x - counter) % len(game.scores)
        ]
        self._late.clear()

    def _take_turn(self, seat: int, event: Event) -> None:
        is_count, was_left = event.source in ("hand", "crib"), bool(self._left)
        self._left, mark = without(self._left, event.combinations or ()), self._mark(seat)
        self._callers = [each for each in self._callers if each != seat]
        if is_count or was_left:
            who = self._game.rules.crib_name if event.source == "crib" else self._labels[seat]
            left = " and ".join(" ".join((each.kind, *each.cards)) for each in self._left)
            leaving = f" leaving {left}" * bool(left and (is_count or event.points))
            self._show.append(
                f"{who}{' muggins' * (not is_count)} {event.points or 0}{leaving}{mark}"
            )

    def _deal_lines(self) -> Iterator[str]:
        hands = self._dealt.hands or ()
        for seat in {**self._thrown, **dict(enumerate(hands))}:
            yield f"{self._labels[seat]}: {' '.join(hands[seat])}{self._thrown.get(seat, '')}"
        rest = {"Deck": " ".join(self._dealt.crib or ()), "Starter": self._starter}
        rest |= {"Play": " ".join(self._play), "Show": ", ".join(self._show)}
        yield from (f"{label}: {text}" for label, text in rest.items() if text)

    def lines(self) -> Iterator[str]:
        if self._cuts:
            yield f"Cut: {', '.join(self._cuts)}"
        yield from (*self._lines, *self._deal_lines())
        if result := self._game.result:
            parts = [_dashed(result.scores), "abandoned"]
            if result.winner is not None:
                winners = self._labels[result.winner : self._game.players : len(result.scores)]
                parts[1] = f"{' & '.join(winners)} win{'s' * (len(winners) == 1)}"
            if by := self._game.conceded_by:
                (did,) = (word for word, reason in REASONS.items() if reason == result.reason)
                parts.append(f"{' & '.join(self._labels[seat] for seat in by)} {did}")
            yield from ("", f"Result: {', '.join(parts)}")
