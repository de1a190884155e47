"""Many plays at once, on bare ranks. Seats are numbered by place: 0 leads, and the last deals."""

from typing import Any, NamedTuple

import numpy as np

from .. import features
from ..features import CARD_WIDTH, WINS_NOW, Outlook
from ..lookups import Lookups
from ..network import VALUE, Array, run
from ..ranks import (
    FOR_POINTS,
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
from ..sight import SIGHT
from ..survey import PEGGING_WIDTH, finish_estimates, survey
from .compiled import compiled
from .deals import USUAL_SCALE, Deals

# Nobody pegs this many in one play.
PEG_TOTALS = 40
NEVER = 99
# So many plays' rows stay in the processor's cache.
PIECE = 256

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
        ("moves", "i1", (4, 4, 4)),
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


class Choices(NamedTuple):
    """The decisions that some plays have come to, with a row for each rank that could be played."""

    # By decision. `starts` is where its rows begin, and has one more entry.
    plays: Array
    sights: Array
    likely: Array
    their_hands: Array
    now: Array
    scales: Array
    starts: Array
    # By row.
    ranks: Array
    rows: Array
    estimates: Array


def start_plays(deals: Deals) -> Array:
    (number, players), sides = deals.hand_points.shape, deals.needs.shape[1]
    plays = np.zeros(number, _PLAY)
    plays["players"], plays["sides"], plays["starter"] = players, sides, deals.starter
    plays["hands"][:, :players], plays["thrown"][:, :players] = deals.kept, deals.thrown
    plays["hand_points"][:, :players], plays["left"][:, :players] = deals.hand_points, 4
    plays["need"][:, :sides], plays["reached"] = deals.needs, NEVER
    _begin(plays)
    return plays


def next_choices(plays: Array, lookups: Lookups) -> Choices:
    """For each play that is not over."""
    open_plays = np.flatnonzero(~plays["over"])
    sights, starts = np.zeros(len(open_plays), SIGHT), np.zeros(len(open_plays) + 1, np.int64)
    _look(plays, open_plays, sights, starts)
    reading, stakes, shared = survey(lookups, sights)
    ranks, rows = np.zeros(starts[-1], np.int64), np.zeros((starts[-1], PEGGING_WIDTH), np.float32)
    _describe(sights, reading.by_rank, stakes.gains[:, 0], stakes.losses[:, 0], shared, ranks, rows)
    estimates = finish_estimates(rows, run(lookups.pegging, rows))
    now, scales = stakes.now[:, 0], stakes.scale[:, 0]
    return Choices(
        open_plays,
        sights,
        reading.by_rank[:, :13].copy(),
        reading.hand,
        now,
        scales,
        starts,
        ranks,
        rows,
        estimates,
    )


def play_out(plays: Array, lookups: Lookups) -> None:
    for start in range(0, len(plays), PIECE):
        piece = plays[start : start + PIECE]
        while not piece["over"].all():
            make_choices(piece, next_choices(piece, lookups))


@compiled
def best_rows(choices: Choices) -> Array:
    """For each decision, the row of the card that the expert would play."""
    values = choices.estimates[:, VALUE] + 1000 * choices.rows[:, WINS_NOW]
    best = choices.starts[:-1].copy()
    for index in range(len(best)):
        best[index] += values[choices.starts[index] : choices.starts[index + 1]].argmax()
    return best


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
def _look(plays: Array, which: Array, sights: Array, starts: Array) -> None:
    """What `sight.sight_of` gives for a real game."""
    for index in range(len(which)):
        play, sight = plays[which[index]], sights[index]
        me, following = play.turn, (play.turn + 1) % play.players
        for rank in range(13):
            sight.hand[rank], sight.played[rank] = play.hands[me, rank], play.played[me, rank]
            sight.next_played[rank] = play.played[following, rank]
            sight.unseen[rank] = 4 - play.hands[me, rank] - play.thrown[me, rank]
            for seat in range(play.players):
                sight.unseen[rank] -= play.played[seat, rank]
        sight.unseen[play.starter] -= 1
        for move in range(3):
            for part in range(4):
                sight.next_moves[move, part] = play.moves[following, move, part]
        sight.place, sight.pile, sight.pile_count = me, play.pile, play.total
        sight.others_left = play.left.sum() - play.left[me]
        sight.next_place, sight.next_left = following, play.left[following]
        sight.next_key = key_of(play.played[following])
        sight.next_lowest, sight.next_declined = play.lowest[following], play.declined[following]
        sight.needs[0] = sight.needs[1] = FOR_POINTS
        if play.need[0] != FOR_POINTS:
            sight.needs[0] = play.need[me] - play.pegged[me]
            sight.needs[1] = play.need[following] - play.pegged[following]
            sight.starter, sight.hand_points = play.starter, play.hand_points[me]
            sight.thrown_key = key_of(play.thrown[me])
        starts[index + 1] = starts[index] + _options(play, me)[0]


@compiled
def _describe(
    sights: Array,
    by_rank: Array,
    gains: Array,
    losses: Array,
    shared: Array,
    ranks: Array,
    rows: Array,
) -> None:
    used = 0
    for index in range(len(sights)):
        sight = sights[index]
        outlook = Outlook(
            sight.hand[:],
            sight.pile,
            sight.pile_count,
            by_rank[index, :13],
            by_rank[index, 26:],
            gains[index],
            losses[index],
            sight.needs[0],
            sight.needs[1],
        )
        for rank in range(13):
            if sight.hand[rank] and sight.pile_count + WORTH[rank] <= MAX_COUNT:
                row = rows[used]
                features.describe_card(row, outlook, rank)
                for column in range(shared.shape[1]):
                    row[CARD_WIDTH + column] = shared[index, column]
                ranks[used] = rank
                used += 1


@compiled
def make_choices(plays: Array, choices: Choices) -> None:
    for index in range(len(choices.plays)):
        play = plays[choices.plays[index]]
        if play.over:
            continue
        noise = play.noise[play.turn] * min(USUAL_SCALE / choices.scales[index], 1)
        best, most = 0, -np.inf
        for row in range(choices.starts[index], choices.starts[index + 1]):
            rank, value = choices.ranks[row], float(choices.estimates[row, VALUE])
            if play.by_habit[play.turn]:
                value = features.one_exchange_ahead(choices.rows[row], rank)
            value += 1000 * choices.rows[row, WINS_NOW] + noise * np.random.gumbel(0.0, 1.0)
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
    for part, value in enumerate((rank + 1, play.pile % 16, play.total, points)):
        play.moves[seat, 4 - play.left[seat], part] = value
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
