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
    Rating,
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
from ._answers.records import HistoryRow, LeaderboardRow, Record, Rivalry, StandingsRow
from ._answers.reference import HandScore, HouseBot, PlayScore, Preset, Strength
from ._answers.replays import Replay, ReplayDeal, ReplayEvent, ReplayStep
from ._answers.tournaments import Entrant, Pairing, Playoff, ScoreCard, TournamentView, YourPart
from ._client import Client
from ._errors import MugginsError, Problem, Unreachable
from ._game import Game
from ._moves import Bot, Move
from ._tournament import Tournament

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
    "Entrant",
    "Event",
    "Game",
    "GameResult",
    "HandScore",
    "HistoryRow",
    "HouseBot",
    "LeaderboardRow",
    "LuckPoints",
    "Move",
    "MugginsError",
    "Pairing",
    "PlayScore",
    "PlayerView",
    "Playoff",
    "Preset",
    "Problem",
    "Rating",
    "Record",
    "RegisteredPlayer",
    "Replay",
    "ReplayDeal",
    "ReplayEvent",
    "ReplayStep",
    "Result",
    "Rivalry",
    "Rules",
    "ScoreCard",
    "Seat",
    "SeatAnalysis",
    "Show",
    "Side",
    "SidePoints",
    "StandingsRow",
    "Strength",
    "Tournament",
    "TournamentView",
    "Unreachable",
    "Update",
    "View",
    "WebhookEvents",
    "You",
    "YourPart",
]
