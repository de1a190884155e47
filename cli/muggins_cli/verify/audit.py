"""Comparing a finished game with what its seed would have dealt."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from muggins_client import Event, Result, Update, View
from muggins_engine import RULE_VALUES, Card, commitment, preset, rank_of, shuffled_deck

from ..terminal import counted
from .sitters import Sitters

_KEPT = 4


class Mismatch(Exception):
    """The record is not that of a fair game."""


class Uncheckable(Exception):
    """The record says nothing either way."""


class Finding(NamedTuple):
    is_checked: bool
    text: str


def audit(record: Update, noted: str | None, own_entropy: str | None) -> Iterator[Finding]:
    """What was checked and what wasn't, up to the first Mismatch."""
    game, result = record.game, record.game.result
    if game.practice:
        raise Uncheckable("this is a practice game, so its host could choose the cards")
    if result is None:
        raise Uncheckable("the game is not finished, and its seed is secret until it is")
    if len(game.seats) not in (2, 3, 4) or game.rules.deal not in RULE_VALUES["deal"]:
        raise Uncheckable(f"no deal is known as {game.rules.deal} for {len(game.seats)} players")
    _check_numbering(record)
    yield from _check_commitment(game, result, noted)
    sitters = Sitters(record)
    yield from _check_entropy(record, result, sitters, own_entropy)
    yield from _check_handovers(game, sitters)
    replay = _Replay(game, result, sitters)
    for event in record.events:
        replay.follow(event)
    if replay.deals != game.deal_number:
        raise Mismatch(f"the game had {game.deal_number} deals, but its events have {replay.deals}")
    yield from replay.findings()


def _check_numbering(record: Update) -> None:
    events = record.events
    if not events or events[0].seq > 1:
        raise Uncheckable("the first events are missing; fetch them all, with after=0")
    for due, event in enumerate(events, 1):
        if event.seq != due:
            raise Mismatch(f"event {due} is missing: event {event.seq} is in its place")
    if len(events) != record.game.seq:
        raise Mismatch(f"the game has {record.game.seq} events, but {len(events)} are here")
    if not any(event.type == "finished" for event in events):
        raise Mismatch("the game has a result, but no event finishes it")


def _check_commitment(game: View, result: Result, noted: str | None) -> Iterator[Finding]:
    actual = commitment(result.seed)
    if actual != game.commitment:
        raise Mismatch(f"the commitment is {game.commitment}, but the seed's SHA-256 is {actual}")
    yield Finding(True, "The seed's SHA-256 is the game's commitment.")
    if noted is None:
        yield Finding(False, "Add --commitment, as noted before play, to rule out a swapped seed.")
    elif noted == actual:
        yield Finding(True, "It is the commitment that you noted before play.")
    else:
        raise Mismatch(f"you noted the commitment {noted}, but this seed's is {actual}")


def _check_entropy(
    record: Update, result: Result, sitters: Sitters, own: str | None
) -> Iterator[Finding]:
    if result.entropy and not any(event.type == "cut_for_deal" for event in record.events):
        raise Mismatch(f"the entropy is {result.entropy!r}, but nobody cut for deal to send it")
    if own is None:
        return
    if f",{own}," not in f",{result.entropy},":
        raise Mismatch(f"your entropy {own!r} is not in the game's, which is {result.entropy!r}")
    # Text that the service added after seeing yours would let it choose the deals after all.
    people = sum(not sitters.is_bot(seat, 0) for seat in range(len(record.game.seats)))
    if own != result.entropy and people == 1:
        raise Mismatch(f"the entropy is {result.entropy!r}, but only you could add to it")
    yield Finding(True, "Your entropy went into every deal.")
    if own != result.entropy:
        yield Finding(False, f"Ask the others if they sent the rest of {result.entropy!r}.")


def _check_handovers(game: View, sitters: Sitters) -> Iterator[Finding]:
    for departure, arrival in sitters.handovers:
        seat, seq = arrival.seat, arrival.seq
        if departure is None or seat is None or not 0 <= seat < len(game.seats):
            raise Mismatch(f"event {seq}: seat {seat} is taken over, but nobody gave it up")
        newcomer, gone = sitters.name(seat, seq), sitters.name(seat, departure.seq)
        yield Finding(False, f"{newcomer} is on record as taking over from {gone} at event {seq}.")


class _Replay:
    """The cards as the seed has them, event by event."""

    def __init__(self, game: View, result: Result, sitters: Sitters) -> None:
        self.sitters, self.seq = sitters, 0
        self.game, self.result, self.players = game, result, len(game.seats)
        self.shape = preset(deal=game.rules.deal).deal_shape(self.players)
        self.checked: Counter[str] = Counter()
        self.positions: dict[tuple[int, str], list[int]] = {}
        self.deals = self.cut_round = 0
        self.dealer: int | None = None
        self.cutters = set(range(self.players))
        self.cut_ranks: dict[int, int] = {}
        self.stock: list[Card] = []
        self.hands: list[tuple[Card, ...]] = []
        self.to_crib: tuple[Card, ...] = ()
        self.played: list[list[Card]] = []
        self.discards: dict[int, tuple[Card, ...]] = {}
        self.shown: set[tuple[str | None, int]] = set()
        self.has_starter = False

    def follow(self, event: Event) -> None:
        self.seq = event.seq
        check = {
            "cut_for_deal": self._cut_for_deal,
            "dealt": self._dealt,
            "discarded": self._discarded,
            "starter": self._starter,
            "played": self._played,
            "shown": self._shown,
        }.get(event.type)
        if check is None:
            if event.cards:
                raise Uncheckable(
                    f"event {event.seq} has cards, and an unknown type {event.type!r}"
                )
            return
        deal = self.deals + (event.type == "dealt")
        try:
            if event.seat is None or not 0 <= event.seat < self.players:
                raise Mismatch(f"there is no seat {event.seat}")
            if not deal and event.type != "cut_for_deal":
                raise Mismatch("no cards have been dealt")
            check(event, event.seat)
        except Mismatch as mismatch:
            place = f"deal {deal}" if deal else "the cut for deal"
            raise Mismatch(f"{place}, event {event.seq}: {mismatch}") from None

    def findings(self) -> Iterator[Finding]:
        def some(noun: str) -> str:
            return counted(self.checked[noun], noun)

        if self.checked["cut"]:
            yield Finding(True, f"{some('cut')} for deal.")
        elif self.deals:
            yield Finding(False, f"There was no cut for deal: {self._why_no_cut()}.")
        yield Finding(
            True,
            f"{counted(self.deals, 'deal')}: {some('starter')}, {some('played card')}, "
            f"{some('shown hand')} and {some('crib')}.",
        )
        if self.game.you:
            yield Finding(True, f"{some('hand')} dealt to {self._name(self.game.you.seat)}.")
        else:
            yield Finding(False, "A spectator sees no hand as it is dealt. Your token shows yours.")
        for (_, name), positions in self.positions.items():
            if any(positions):
                places = ", ".join(map(str, positions))
                yield Finding(False, f"{name} is on record as cutting at {places}.")

    def _why_no_cut(self) -> str:
        game = self.game
        if game.first_dealer is not None and game.previous_id is None:
            chosen = self.sitters.name(game.first_dealer, 0)
            return f"the host is on record as choosing {chosen} to deal first"
        if game.rules.next_dealer == "alternate":
            return "the first deal alternates in a rematch"
        return "the loser deals first in a rematch"

    def _cut_for_deal(self, event: Event, seat: int) -> None:
        if self.game.first_dealer is not None:
            raise Mismatch(f"{self._name(seat)} cuts, but the first dealer was already chosen")
        if self.dealer is not None or seat not in self.cutters - self.cut_ranks.keys():
            raise Mismatch(f"{self._name(seat)} has no cut to make")
        if not self.cut_ranks:
            self.cut_round += 1
            self.stock = list(shuffled_deck(self.result.seed, "", f"cut-{self.cut_round}"))
        self.cut_ranks[seat] = rank_of(self._cut(event, seat, f"{self._name(seat)}'s cut"))
        self.checked["cut"] += 1
        if len(self.cut_ranks) == len(self.cutters):
            lowest = min(self.cut_ranks.values())
            self.cutters = {each for each, rank in self.cut_ranks.items() if rank == lowest}
            self.cut_ranks = {}
            if len(self.cutters) == 1:
                [self.dealer] = self.cutters

    def _cut(self, event: Event, seat: int, what: str) -> Card:
        if event.position is None:
            raise Mismatch(f"{what} has no position")
        if event.position and self.sitters.is_bot(seat, event.seq):
            raise Mismatch(f"{what} is at position {event.position}, but a bot cuts at 0")
        self.positions.setdefault((seat, self._name(seat)), []).append(event.position)
        card = self.stock.pop(event.position % len(self.stock))
        _compare(f"{what} at position {event.position}", event.cards, [card])
        return card

    def _dealt(self, event: Event, seat: int) -> None:
        if self.deals and len(self.shown) <= self.players:
            raise Mismatch("the deal before it was not played out and shown")
        if event.deal_number != self.deals + 1:
            raise Mismatch(f"it is numbered {event.deal_number}")
        if self.dealer is None:
            if self.cut_round or not self._may_deal_without_cut(seat):
                raise Mismatch(f"{self._name(seat)} deals without having won a cut")
        elif seat != (due := (self.dealer + bool(self.deals)) % self.players):
            raise Mismatch(f"{self._name(seat)} deals, but it is {self._name(due)}'s deal")
        self.dealer, self.deals = seat, self.deals + 1

        deck = shuffled_deck(self.result.seed, self.result.entropy, f"deal-{self.deals}")
        dealt, seats = self.shape.hand * self.players, range(self.players)
        self.hands = [
            deck[(each - seat - 1) % self.players : dealt : self.players] for each in seats
        ]
        self.to_crib = deck[dealt : dealt + self.shape.to_crib]
        self.stock = list(deck[dealt + self.shape.to_crib :])
        self.played = [[] for _ in seats]
        self.discards, self.shown, self.has_starter = {}, set(), False
        if you := self.game.you:
            if you.seat not in seats:
                raise Mismatch(f"there is no seat {you.seat}")
            _compare(f"the hand dealt to {self._name(you.seat)}", event.cards, self.hands[you.seat])
            self.checked["hand"] += 1
        elif event.cards:
            raise Mismatch("it has a hand, but the record is a spectator's")

    def _may_deal_without_cut(self, seat: int) -> bool:
        game = self.game
        if game.first_dealer is not None:
            must_cut = game.previous_id is not None and game.rules.next_dealer == "cut"
            return seat == game.first_dealer and not must_cut
        # The first release names neither the first dealer nor the game before.
        is_rematch = sum(side.series for side in self.game.sides) > self.result.games_won
        return is_rematch and self.game.rules.next_dealer == "loser"

    def _discarded(self, event: Event, seat: int) -> None:
        self.discards[seat] = event.cards or ()
        for card in self.discards[seat]:
            self._check_held(seat, "discards", card)

    def _starter(self, event: Event, seat: int) -> None:
        if self.has_starter or (seat - 1) % self.players != self.dealer:
            raise Mismatch(f"{self._name(seat)} has no starter to cut")
        self._cut(event, seat, "the starter")
        self.has_starter = True
        self.checked["starter"] += 1

    def _played(self, event: Event, seat: int) -> None:
        card, played = " ".join(event.cards or ["nothing"]), self.played[seat]
        self._check_held(seat, "plays", card)
        plays = f"{self._name(seat)} plays {card}"
        if not self.has_starter:
            raise Mismatch(f"{plays} before a starter is cut")
        if card in played or card in self.discards.get(seat, ()):
            raise Mismatch(f"{plays}, which was already {'played' if card in played else 'thrown'}")
        if len(played) == _KEPT:
            raise Mismatch(f"{plays} as a fifth card")
        played.append(card)
        self.checked["played card"] += 1

    def _shown(self, event: Event, seat: int) -> None:
        what = f"{self._name(seat)}'s {event.source}"
        if any(len(cards) < _KEPT for cards in self.played):
            raise Mismatch(f"{what} is shown before all the cards are played")
        if event.source == "crib" and seat == self.dealer:
            thrown = {card for hand in self.hands for card in hand}.difference(*self.played)
            _compare(what, event.cards, [*self.to_crib, *thrown])
            self.checked["crib"] += 1
        elif event.source == "hand":
            _compare(what, event.cards, self.played[seat])
            self.checked["shown hand"] += 1
        else:
            raise Mismatch(f"{self._name(seat)} has no {event.source} to show")
        if (event.source, seat) in self.shown:
            raise Mismatch(f"{what} is shown twice")
        self.shown.add((event.source, seat))

    def _check_held(self, seat: int, verb: str, card: Card) -> None:
        if card not in self.hands[seat]:
            hand = _listed(self.hands[seat])
            raise Mismatch(f"{self._name(seat)} {verb} {card}, but the shuffle dealt them {hand}")

    def _name(self, seat: int) -> str:
        return self.sitters.name(seat, self.seq)


def _compare(what: str, recorded: Iterable[Card] | None, due: Iterable[Card]) -> None:
    if sorted(recorded or ()) != sorted(due):
        raise Mismatch(f"{what} is {_listed(recorded or ())}, but should be {_listed(due)}")


def _listed(cards: Iterable[Card]) -> str:
    return " ".join(sorted(cards)) or "missing"
