"""Many plays at once, on bare ranks. Seats are numbered by place: 0 leads, and the last deals."""

from typing import Any, NamedTuple

import numpy as np

from .. import features
from ..features import Sight
from ..network import ADVANTAGE, PEG_TOTALS, Array, Layers, run
from ..ranks import (
    JACK,
    MAX_COUNT,
    WORTH,
    declined_ranks,
    key_of,
    laid_on,
    lowest_after_pass,
    pegging_points,
    points_for,
)
from .compiled import compiled
from .deals import Deals

FOR_POINTS = 999
NEVER = 99

_PLAY = np.dtype(
    [
        ("players", "i8"),
        ("sides", "i8"),
        ("hands", "i1", (4, 13)),
        ("played", "i1", (4, 13)),
        ("thrown", "i1", (4, 13)),
        ("starter", "i8"),
        ("hand_points", "i2", (4,)),
        ("left", "i2", (4,)),
        ("lowest", "i2", (4,)),
        ("declined", "i2", (4,)),
        ("pile", "i8"),
        ("total", "i8"),
        ("turn", "i8"),
        ("over", "?"),
        # By side: the points needed before the starter was cut, those pegged since, and how many
        # cards had been laid when each total was reached.
        ("need", "i2", (3,)),
        ("pegged", "i2", (3,)),
        ("reached", "i1", (3, PEG_TOTALS)),
        ("laid", "i8"),
        # How each seat plays: its noise in points, and whether by habit instead of the network.
        ("noise", "f4", (4,)),
        ("by_habit", "i1", (4,)),
    ],
    align=True,
)


class Knowledge(NamedTuple):
    tendencies: Array
    before_show: Array


class Choices(NamedTuple):
    """A row for each rank that could be played, grouped by play; `starts` has one more entry."""

    plays: Array
    starts: Array
    scales: Array
    ranks: Array
    rows: Array


def start_plays(deals: Deals, sides: int, needs: Array) -> Array:
    number, players = deals.hand_points.shape
    plays = np.zeros(number, _PLAY)
    plays["players"], plays["sides"], plays["starter"] = players, sides, deals.starter
    plays["hands"][:, :players], plays["thrown"][:, :players] = deals.kept, deals.thrown
    plays["hand_points"][:, :players], plays["left"][:, :players] = deals.hand_points, 4
    plays["need"][:, :sides], plays["reached"] = needs, NEVER
    _begin(plays)
    return plays


def next_choices(plays: Array, knowledge: Knowledge) -> Choices:
    """The decision that each unfinished play has come to."""
    open_plays = np.flatnonzero(~plays["over"])
    most = 4 * len(open_plays)
    choices = Choices(
        open_plays,
        np.zeros(len(open_plays) + 1, np.int64),
        np.zeros(len(open_plays)),
        np.zeros(most, np.int64),
        np.empty((most, features.WIDTH), np.float32),
    )
    _describe(plays, choices, knowledge)
    used = choices.starts[-1]
    return choices._replace(ranks=choices.ranks[:used], rows=choices.rows[:used])


def make_choices(plays: Array, choices: Choices, layers: Layers) -> None:
    _choose(plays, choices, run(layers, choices.rows)[:, ADVANTAGE].copy())


def play_out(plays: Array, knowledge: Knowledge, layers: Layers) -> None:
    # In pieces whose rows stay in the processor's cache.
    for start in range(0, len(plays), 1024):
        piece = plays[start : start + 1024]
        while not piece["over"].all():
            make_choices(piece, next_choices(piece, knowledge), layers)


@compiled
def lay_each(plays: Array, ranks: Array) -> None:
    for index in range(len(plays)):
        _lay(plays[index], ranks[index])
        _lay_forced_cards(plays[index])


@compiled
def _begin(plays: Array) -> None:
    for play in plays:
        if play.starter == JACK:
            _peg(play, play.players - 1, 2)
        _lay_forced_cards(play)


@compiled
def _describe(plays: Array, choices: Choices, knowledge: Knowledge) -> None:
    shared, unseen, used = np.zeros(features.WIDTH, np.float32), np.zeros(13, np.int8), 0
    for index in range(len(choices.plays)):
        play = plays[choices.plays[index]]
        me, following = play.turn, (play.turn + 1) % play.players
        for rank in range(13):
            unseen[rank] = 4 - play.hands[me, rank] - play.thrown[me, rank]
            for seat in range(play.players):
                unseen[rank] -= play.played[seat, rank]
        unseen[play.starter] -= 1
        sight = Sight(
            me,
            play.hands[me],
            play.played[me],
            unseen,
            play.pile,
            play.total,
            play.left.sum() - play.left[me],
            play.played[following],
            knowledge.tendencies[following, key_of(play.played[following])],
            play.lowest[following],
            play.declined[following],
        )
        shared[:] = 0
        features.describe_table(shared, sight)
        if play.need[0] != FOR_POINTS:
            need, their_need = (
                play.need[me] - play.pegged[me],
                play.need[1 - me] - play.pegged[1 - me],
            )
            choices.scales[index] = features.describe_stakes(
                shared, knowledge.before_show[me], need, their_need, play.hand_points[me]
            )
        for rank in range(13):
            if _can_lay(play, me, rank):
                row = choices.rows[used]
                for column in range(features.WIDTH):
                    row[column] = shared[column]
                features.describe_choice(row, sight, rank)
                choices.ranks[used] = rank
                used += 1
        choices.starts[index + 1] = used


@compiled
def _choose(plays: Array, choices: Choices, advantages: Array) -> None:
    for index in range(len(choices.plays)):
        play = plays[choices.plays[index]]
        best, most = 0, -np.inf
        for row in range(choices.starts[index], choices.starts[index + 1]):
            rank, value = choices.ranks[row], float(advantages[row])
            if play.by_habit[play.turn]:
                value = features.one_exchange_ahead(choices.rows[row], rank)
            value += play.noise[play.turn] * np.random.gumbel(0.0, 1.0)
            if value > most:
                best, most = rank, value
        _lay(play, best)
        _lay_forced_cards(play)


@compiled
def _can_lay(play: Any, seat: int, rank: int) -> bool:
    return bool(play.hands[seat, rank] > 0 and play.total + WORTH[rank] <= MAX_COUNT)


@compiled
def _options(play: Any, seat: int) -> tuple[int, int]:
    """How many ranks the seat can lay, and one of them."""
    number, one = 0, 0
    for rank in range(13):
        if _can_lay(play, seat, rank):
            number, one = number + 1, rank
    return number, one


@compiled
def _lay_forced_cards(play: Any) -> None:
    while not play.over:
        number, rank = _options(play, play.turn)
        if number > 1:
            return
        _lay(play, rank)


@compiled
def _lay(play: Any, rank: int) -> None:
    seat = play.turn
    points = points_for(pegging_points(play.pile, play.total), rank)
    play.declined[seat] |= declined_ranks(play.pile, play.total, rank)
    play.hands[seat, rank] -= 1
    play.played[seat, rank] += 1
    play.left[seat] -= 1
    play.pile, play.total = laid_on(play.pile, rank), play.total + WORTH[rank]
    play.laid += 1

    if not _pass_turn(play, seat):
        points += 1 if play.total < MAX_COUNT else 0
        play.pile, play.total = 0, 0
        play.over = not _pass_turn(play, seat)
    _peg(play, seat, points)


@compiled
def _pass_turn(play: Any, seat: int) -> bool:
    for step in range(1, play.players + 1):
        other = (seat + step) % play.players
        if _options(play, other)[0]:
            play.turn = other
            return True
        play.lowest[other] = max(play.lowest[other], lowest_after_pass(play.total))
    return False


@compiled
def _peg(play: Any, seat: int, points: int) -> None:
    side = seat % play.sides
    before = play.pegged[side]
    play.pegged[side] += points
    play.reached[side, before + 1 : before + points + 1] = play.laid
    if play.pegged[side] >= play.need[side]:
        play.over = True
