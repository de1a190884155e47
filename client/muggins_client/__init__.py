"""A typed client for the Muggins API. See docs/python.md."""

from ._answers.accounts import Account, AccountWebhook, RegisteredPlayer
from ._answers.advice import Choice, Decision, LuckPoints, SeatAnalysis
from ._answers.games import (
    Allow,
    Auto,
    Clock,
    Code,
    Combination,
    Event,
    GameResult,
    PlayerView,
    Result,
    Rules,
    Seat,
    Show,
    Side,
    SidePoints,
    Update,
    View,
    WebhookEvents,
    You,
)
from ._answers.records import HistoryRow, Record, Rivalry, StandingsRow
from ._answers.reference import HandScore, HouseBot, PlayScore, Preset, Strength
from ._answers.replays import Replay, ReplayDeal, ReplayEvent, ReplayStep
from ._client import Client
from ._errors import MugginsError, Problem, Unreachable
from ._game import Game
from ._moves import Bot, Move

__all__ = [
    "Account",
    "AccountWebhook",
    "Allow",
    "Auto",
    "Bot",
    "Choice",
    "Client",
    "Clock",
    "Code",
    "Combination",
    "Decision",
    "Event",
    "Game",
    "GameResult",
    "HandScore",
    "HistoryRow",
    "HouseBot",
    "LuckPoints",
    "Move",
    "MugginsError",
    "PlayScore",
    "PlayerView",
    "Preset",
    "Problem",
    "Record",
    "RegisteredPlayer",
    "Replay",
    "ReplayDeal",
    "ReplayEvent",
    "ReplayStep",
    "Result",
    "Rivalry",
    "Rules",
    "Seat",
    "SeatAnalysis",
    "Show",
    "Side",
    "SidePoints",
    "StandingsRow",
    "Strength",
    "Unreachable",
    "Update",
    "View",
    "WebhookEvents",
    "You",
]
