"""The engine's game as it stood before a record's first event."""

from msgspec.structs import asdict

from muggins_client import Result, Update, View
from muggins_engine import Auto, Event, Game, Rules, Setup, new_game

from .findings import Mismatch, Uncheckable


def opening(record: Update, result: Result) -> tuple[Game, tuple[Event, ...]]:
    """No move is automatic, since the record has them all. Only practice starts above 0."""
    rules, players = _rules_of(record.game), len(record.game.seats)
    if (you := record.game.you) and you.seat not in range(players):
        raise Mismatch(f"the record is for seat {you.seat}, but there is no such seat")
    dealer = _dealer_without_cut(record, result)
    if dealer not in (None, *range(players)):
        raise Mismatch(f"the first dealer is seat {dealer}, but there is no such seat")
    return new_game(
        rules,
        seed=result.seed,
        players=players,
        autos=[Auto()] * players,
        open_seats=[seat for seat in range(players) if _was_awaited(record, seat)],
        setup=Setup(dealer),
    )


def _rules_of(game: View) -> Rules:
    if len(game.seats) not in (2, 3, 4):
        raise Uncheckable(f"no deal is known for {len(game.seats)} players")
    try:
        return Rules(**asdict(game.rules))
    except ValueError as error:
        raise Uncheckable(f"its rules are unknown: {error}") from None


def _was_awaited(record: Update, seat: int) -> bool:
    is_empty = record.game.seats[seat].name is None and not record.game.deal_number
    return is_empty or any(
        event.seat == seat and event.type in ("joined", "invited") for event in record.events
    )


def _dealer_without_cut(record: Update, result: Result) -> int | None:
    game = record.game
    if game.first_dealer is not None:
        must_cut = game.previous_id is not None and game.rules.next_dealer == "cut"
        return None if must_cut else game.first_dealer
    # The first release names neither the first dealer nor the game before.
    is_rematch = sum(side.series for side in game.sides) > result.games_won
    if is_rematch and game.rules.next_dealer == "loser" and record.events[0].type == "dealt":
        return record.events[0].seat
    return None
