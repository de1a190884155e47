from muggins_engine import HAND_KINDS
from muggins_engine._transcript.model import MAX_CHARACTERS, NOTE_KINDS

from ..games.schemas.answers import Combination
from ..games.schemas.requests import RulesRequest
from ..http import answer_fields
from ..http import request_fields as f
from ..http.answer_fields import (
    ACTIONS,
    Answer,
    card,
    cards,
    many,
    number,
    one,
    text,
    whole,
    word,
    written_cards,
)


class AdviceRequest(f.Request):
    rules = f.nested(RulesRequest)
    scores = f.Items(
        f.Whole("", most=120), "Yours, then the opponent's. Without, advice is for points.", 2, 2
    )


class DiscardAdviceRequest(AdviceRequest):
    hand = f.WrittenCards(
        "As dealt. Five cards for two players mean the family deal.", 5, 6, required=True
    )
    dealer = f.Flag("Whether the crib is yours.", required=True)
    players = f.Whole("With more than two, `scores` play no part.", 2, 4, load_default=2)


class PlayAdviceRequest(AdviceRequest):
    """A two-player position. Until the count has been reset, `hand` and `pile` are enough."""

    hand = f.WrittenHand(
        "The cards that you still hold, and any starter in brackets.", 1, 4, required=True
    )
    pile = f.WrittenCards("Played since the count was reset, in order.", 0, 7, required=True)
    played = f.WrittenCards("Yours in this deal, in order, those in the pile included.", 0, 3)
    opponent_played = f.WrittenCards("Likewise.", 0, 4)
    dealer = f.Flag("Whether you dealt. Left out, it is worked out from the order of play.")
    starter = f.written_card("Needed with `scores`.")
    discards = f.WrittenCards("What you gave to the crib.", 0, 2)


class Choice(Answer):
    action = word(ACTIONS, "The route that makes this move.")
    cards = cards("Empty for a move without cards.")
    value = number(
        "What the choice is expected to gain on the other side, in points, adjusted for what they "
        "are worth at this score. Compare it only with the other choices'."
    )
    reason = text("In plain words: the move, and how it compares with the best or the next best.")
    hand = number("For a discard: the mean score of the cards kept.", null=True)
    crib = number("For a discard: the mean score of the crib, whoever has it.", null=True)
    pegging = number(
        "The points expected in the rest of the play, less the other side's.", null=True
    )
    win_chance = number(
        "From 0 to 1, for a discard or card of two players at a known score.", null=True
    )
    written = written_cards()


class Advice(Answer):
    choices = many(Choice, "Best first.")
    note = text("What was left out or assumed, for want of a suit or a rank.", optional=True)


class Decision(Answer):
    seq = whole("The event that it made.")
    action = word(
        ("discard", "play", "claim", "muggins"),
        "`claim` is for the seat's own points left uncounted, and `muggins` for an opponent's.",
    )
    deal_number = whole()
    dealer = whole("The seat whose crib it was.")
    scores = many(whole(), "By side. In a count, they include what the seat did find.")
    starter = card("Null for a discard, which comes before it.", null=True)
    pile = cards("For a card: those that it was laid on.")
    count = whole("The pile's.")
    hand = cards("What the seat held, or what was on show.")
    chosen = cards("Empty for points left uncounted.")
    best = cards("The best choice, or the cards that made the uncounted points.")
    missed = many(Combination, "The uncounted points.")
    cost = number("In points; 0 for the best choice.")
    mistake_rank = whole(
        "1 for the seat's costliest mistake, 2 for the next, and so on. Null for a decision that "
        "cost less than 0.25 points.",
        null=True,
    )
    reason = text("The best move, and why it beats the one chosen, or else the next best.")
    win_chance = number(
        "From 0 to 1, as the seat saw it after its move. For two players.", null=True
    )
    best_win_chance = number("The same after the best move.", null=True)


class LuckPoints(Answer):
    """Points above or below what was to be expected."""

    deals = number()
    starters = number()
    crib = number()


class SeatAnalysis(Answer):
    luck = whole("From 0 to 100, by the cards alone. 50 is average.")
    skill = whole("From 0 (no better than chance) to 100 (always the best), by decisions alone.")
    explanation = text("Both explanations, for a results screen.")
    luck_explanation = text()
    skill_explanation = text()
    luck_points = one(LuckPoints)
    decisions = many(Decision, "In order. Forced moves, and those made by the clock, are left out.")


class Analysis(Answer):
    """Two separate estimates for each seat. They are not shares of the win."""

    seats = many(SeatAnalysis)


class AnalysisRequest(f.Request):
    transcript = f.text("One game as text, whole or in part.", MAX_CHARACTERS, required=True)


class TranscriptCombination(Answer):
    kind = word(HAND_KINDS)
    cards = many(text())
    points = whole()


class TranscriptDecision(Decision):
    """A card that was written without its suit is only a rank here, such as `5` or `T`."""

    seq = whole("It orders the decisions.")
    scores = many(whole(), "By side. Empty if they can't be worked out.")
    starter = text("Null for a discard, or if it is not written.", null=True)
    pile = many(text(), "For a card: those that it was laid on.")
    hand = many(text(), "What the seat held, or what was on show.")
    chosen = many(text(), "Empty for points left uncounted.")
    best = many(text(), "The best choice, or the cards that made the uncounted points.")
    missed = many(TranscriptCombination, "The uncounted points.")


class TranscriptSeat(SeatAnalysis):
    seat = whole()
    name = text()
    luck = whole("From 0 to 100. Null if no hand is written as it was dealt.", null=True)
    decisions = many(TranscriptDecision, "In order. Only those whose cards are written.")


class TranscriptNote(Answer):
    line = whole("The first that it is about, from 1.")
    kind = word(NOTE_KINDS)
    text = answer_fields.text()


class TranscriptAnalysis(Answer):
    seats = many(TranscriptSeat, "Those whose cards are written.")
    notes = many(TranscriptNote, "In the order of their lines.")
