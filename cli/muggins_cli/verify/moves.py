"""The moves that could have made a recorded event, each as the engine plays it."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import combinations, takewhile

import muggins_engine as engine
from muggins_client import Event, Result, Update
from muggins_engine import Game, IllegalMove, Phase, apply

from . import differences
from .discards import Discards
from .findings import Mismatch
from .sitters import Sitters

Outcome = tuple[Game, tuple[engine.Event, ...]]

_AWAITED = {
    Phase.CUT_FOR_DEAL: "cut for deal",
    Phase.DISCARD: "discard",
    Phase.CUT_STARTER: "cut the starter",
    Phase.PLAY: "play or say go",
    Phase.COUNT: "count",
    Phase.MUGGINS: "call muggins or pass",
}
_BROKEN_RULES = {
    "over_31": "it takes the count past 31",
    "must_play": "they hold a card that fits",
    "wrong_discard_count": "that is the wrong number of cards",
}
_OUT_OF_TURN = ("wrong_phase", "not_your_turn", "game_finished", "game_not_finished")


class Moves:
    def __init__(self, record: Update, result: Result, sitters: Sitters) -> None:
        self._record, self._result, self._sitters = record, result, sitters
        self._first_cut = next((e for e in record.events if e.type == "cut_for_deal"), None)

    def behind(self, event: Event, game: Game, discards: Discards) -> list[Outcome]:
        """At least one. Raises Mismatch if no legal move begins with such an event."""
        try:
            outcomes = self._outcomes(event, game, discards)
        except IllegalMove as refusal:
            reason = self._why_refused(refusal, event, game)
        except ValueError as error:
            reason = str(error)
        else:
            if outcomes:
                return outcomes
            reason = self._awaited(game, event.seq)
        deed = differences.deed(event, self._sitters.names(event.seq))
        raise Mismatch(f"{deed}, but {reason}")

    def _outcomes(self, event: Event, game: Game, discards: Discards) -> list[Outcome]:
        seat = event.seat
        match event.type:
            case "finished":
                return [self._concession(event, game)]
            case "timed_out":
                return self._timeouts(game)
            case "rematch":
                return [engine.announce_rematch(game, event.game_id or "")]
            case "scored" | "passed" | "missed" | "shown" | "dealt":
                # The end of a count or a muggins turn has no event of its own.
                if game.phase not in (Phase.COUNT, Phase.MUGGINS):
                    return []
                endings = engine.Done(), engine.ClaimAll()
                return [apply(game, game.waiting_on[0], ending) for ending in endings]
            case _ if seat is None:
                return []
            case change if change in engine.SEAT_CHANGES:
                return [engine.announce_seat(game, seat, change)]
            case "said":
                # Which phrase bears on nothing: it may be muted, or one of a later release's.
                return [engine.announce_phrase(game, seat, "hello")]
            case "joined":
                return [apply(game, seat, engine.Join(engine.Auto()))]
            case "cut_for_deal" | "starter":
                return [apply(game, seat, self._cut(event, seat))]
            case "discarded" if discards:
                return [apply(game, seat, engine.Discard(discards[seat]))]
            case "played":
                return [apply(game, seat, engine.Play(" ".join(event.cards or ())))]
            case "go":
                return [apply(game, seat, engine.Go())]
            case "claimed":
                return [_claim(event, game, seat)]
        return []

    def _cut(self, event: Event, seat: int) -> engine.Cut:
        if event.position is None:
            raise ValueError("the cut has no position")
        if event.position and self._sitters.is_bot(seat, event.seq):
            raise ValueError(f"a bot cuts at 0, not at {event.position}")
        # Only the whole of the entropy is published, and the deals don't depend on who sent it.
        entropy = self._result.entropy if event is self._first_cut else None
        return engine.Cut(event.position, entropy)

    def _timeouts(self, game: Game) -> list[Outcome]:
        if (clock := self._record.game.clock) is None:
            raise ValueError("the game has no clock")
        # Any clock forfeits a game that has run to its limit of events.
        choices = (True,) if clock.on_timeout == "forfeit" else (False, True)
        return [engine.time_out(game, forfeit=forfeit) for forfeit in choices]

    def _concession(self, event: Event, game: Game) -> Outcome:
        """No event says who resigned, so this is whichever comes closest to the result."""
        if self._result.reason == "target" and game.result is None:
            raise ValueError(f"no side has reached {game.rules.target}")
        seats = [seat for seat in range(game.players) if not self._sitters.is_bot(seat, event.seq)]
        before = self._record.events[max(event.seq - 2, 0)]
        if before.type == "left" and game.phase is not Phase.JOINING:
            seats = [seat for seat in seats if seat == before.seat]
        outcomes = [apply(game, seat, engine.Resign()) for seat in seats]
        if game.phase is Phase.JOINING:
            outcomes.append(engine.abandon(game))
        elif absent := self._absent_before(event) or self._never_came(game, seats):
            outcomes.append(engine.abandon(game, absent))
        if not outcomes:
            raise ValueError("a house bot never resigns")
        return min(outcomes, key=lambda it: len([*differences.in_result(self._result, it[0])]))

    def _absent_before(self, end: Event) -> list[int]:
        """The seats for want of which the game may have been called off."""
        earlier = reversed(self._record.events[: end.seq - 1])
        going = list(takewhile(lambda event: event.type in ("away", "left"), earlier))
        # Leaving calls off only a rematch that the leaver never sat down to.
        is_rematch = self._record.game.previous_id is not None
        seats = [event.seat for event in going if event.type == "away" or is_rematch]
        return sorted(seat for seat in seats if seat is not None)

    def _never_came(self, game: Game, people: list[int]) -> list[int]:
        """Those whose clock may have ended the game before they had made any move in it."""
        is_opening = game.phase in (Phase.CUT_FOR_DEAL, Phase.DISCARD)
        if not (self._record.game.clock and is_opening and engine.view(game, None).deal_number < 2):
            return []
        return [seat for seat in self._result.by if seat in game.waiting_on and seat in people]

    def _why_refused(self, refusal: IllegalMove, event: Event, game: Game) -> str:
        """The engine's own words are advice to a player, and may name cards that are a guess."""
        if refusal.code in _OUT_OF_TURN:
            return self._awaited(game, event.seq)
        if refusal.code != "card_not_held" or event.type == "claimed":
            return _BROKEN_RULES.get(refusal.code, refusal.detail.partition(";")[0])
        seen = engine.view(game, event.seat)
        assert seen.you is not None
        played, cards = seen.seats[seen.you.seat].played, set(event.cards or ())
        if cards & {*played, *seen.you.discards}:
            return f"it was already {'played' if cards & set(played) else 'thrown'}"
        hand = sorted((*seen.you.hand, *seen.you.discards, *played))
        return f"the shuffle dealt them {' '.join(hand)}"

    def _awaited(self, game: Game, seq: int) -> str:
        if game.phase not in _AWAITED:
            return "the game is over" if game.result else "there are still seats to fill"
        names = " and ".join(self._sitters.name(seat, seq) for seat in game.waiting_on)
        return f"it is for {names} to {_AWAITED[game.phase]}"


def _claim(event: Event, game: Game, seat: int) -> Outcome:
    """The event has what a claim earned, which may be less than the group that was named."""
    action = engine.Muggins if game.phase is Phase.MUGGINS else engine.Claim
    earning = tuple({card: None for each in event.combinations or () for card in each.cards})
    for group in _groups_around(earning, game):
        for kind in (None, *engine.HAND_KINDS):
            with suppress(IllegalMove):
                outcome = apply(game, seat, action(group, kind))
                if not differences.in_event(event, outcome[1][0]):
                    return outcome
    return apply(game, seat, action(earning))


def _groups_around(cards: tuple[str, ...], game: Game) -> Iterator[tuple[str, ...]]:
    seen = engine.view(game, None)
    showing = (*seen.show.cards, seen.starter) if seen.show and seen.starter else ()
    others = [card for card in showing if card not in cards]
    for size in range(len(others) + 1):
        for more in combinations(others, size):
            yield cards + more
