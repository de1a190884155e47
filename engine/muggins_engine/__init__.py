"""The rules of cribbage, as pure functions over immutable games. See docs/engine.md."""

from ._actions import (
    Action,
    Claim,
    ClaimAll,
    Cut,
    Discard,
    Done,
    Go,
    Join,
    Muggins,
    Play,
    Resign,
    SetAuto,
)
from ._cards import DECK, Card, check_cards, count_of, parse_card, rank_of, value_of
from ._errors import IllegalMove, InvalidSetup
from ._events import PHRASES, SEAT_CHANGES, SOURCES, Event, event_for
from ._game import (
    Game,
    abandon,
    announce_phrase,
    announce_rematch,
    announce_seat,
    apply,
    new_game,
    rematch_dealer,
    time_out,
)
from ._result import Result
from ._rules import PRESETS, RULE_VALUES, Auto, DealShape, Rules, preset
from ._scoring import HAND_KINDS, Combination, score_hand, score_play, total
from ._setup import Setup, StackedDeal
from ._shuffle import commitment, shuffled_deck
from ._state import Phase
from ._transcript.model import Ending, Note, Transcript, TranscriptDeal, TranscriptError
from ._transcript.reading import read_transcript, read_transcripts
from ._transcript.writing import write_transcript
from ._view import OwnView, SeatView, ShowView, SideView, View, unclaimed, view
from ._wording import card_name, say, say_each, say_hand, say_play

__all__ = [
    "DECK",
    "HAND_KINDS",
    "PHRASES",
    "PRESETS",
    "RULE_VALUES",
    "SEAT_CHANGES",
    "SOURCES",
    "Action",
    "Auto",
    "Card",
    "Claim",
    "ClaimAll",
    "Combination",
    "Cut",
    "DealShape",
    "Discard",
    "Done",
    "Ending",
    "Event",
    "Game",
    "Go",
    "IllegalMove",
    "InvalidSetup",
    "Join",
    "Muggins",
    "Note",
    "OwnView",
    "Phase",
    "Play",
    "Resign",
    "Result",
    "Rules",
    "SeatView",
    "SetAuto",
    "Setup",
    "ShowView",
    "SideView",
    "StackedDeal",
    "Transcript",
    "TranscriptDeal",
    "TranscriptError",
    "View",
    "abandon",
    "announce_phrase",
    "announce_rematch",
    "announce_seat",
    "apply",
    "card_name",
    "check_cards",
    "commitment",
    "count_of",
    "event_for",
    "new_game",
    "parse_card",
    "preset",
    "rank_of",
    "read_transcript",
    "read_transcripts",
    "rematch_dealer",
    "say",
    "say_each",
    "say_hand",
    "say_play",
    "score_hand",
    "score_play",
    "shuffled_deck",
    "time_out",
    "total",
    "unclaimed",
    "value_of",
    "view",
    "write_transcript",
]
