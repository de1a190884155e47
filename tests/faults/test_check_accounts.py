"""The check finds harm to histories, standings, lists of games and account streams."""

from dataclasses import replace

import pytest

from tests.faults.check import is_settled, violations
from tests.faults.check.counting import credited
from tests.faults.doctoring import event, kinds, stamp
from tests.faults.history import (
    Game,
    History,
    League,
    Listed,
    Move,
    Notice,
    Person,
    Span,
)

ANN, BOB = Person("Ann", verified=True), Person("Bob", verified=True)
# The first game ends just before the time that is asked about, and the second on it.
FIRST, SECOND = 60_000, 60_001
EDGE = stamp(SECOND)


def game_of(game_id, scores, finished_at, names=("Ann", "Bob"), **more):
    """Seat 0 pegs 2 and has a hand of 8. Seat 1 pegs nothing, has a hand of 0, and a crib of 5."""
    log = [
        event(1, "dealt", 1),
        event(2, "discarded", 0, "2D"),
        event(3, "discarded", 1, "3D"),
        event(4, "starter", 0, "4D"),
        event(5, "played", 0, "5H"),
        event(6, "scored", 0, source="play", points=2),
        event(7, "shown", 0, source="hand"),
        event(8, "scored", 0, source="hand", points=8),
        event(9, "shown", 1, source="hand"),
        event(10, "scored", 1, source="hand", points=0),
        event(11, "shown", 1, source="crib"),
        event(12, "scored", 1, source="crib", points=5),
        event(13, "finished"),
    ]
    moves = [Move(each.seat, "discard", each.cards, [[each]]) for each in log[1:3]]
    moves += [Move(0, "cut", (), [log[3:4]]), Move(0, "play", ("5H",), [log[4:]])]
    result = {"winner": scores.index(max(scores)), "scores": scores, "reason": "target"}
    is_skunk = min(scores) < 91
    result |= {"kind": "skunk" if is_skunk else "win", "games_won": 1 + is_skunk}
    rules = {"preset": "standard", "target": 121, "concession": "plain"}
    game = Game(game_id, list(names), log[:1], registered=frozenset({0, 1}), moves=moves)
    logs = {0: list(log), 1: list(log)}
    return replace(game, logs=logs, result=result, rules=rules, finished_at=finished_at, **more)


def row(game, seat):
    result = {name: game.result[name] for name in ("scores", "winner", "kind", "reason")}
    ending = {"finished_at": stamp(game.finished_at), "game_id": game.id, "preset": "standard"}
    return {"names": game.names, "seat": seat, **result, **ending}


def line(name, wins, losses, game_points, spread, plus_points, seat=None, **more):
    means = [(8, None, 2), (0, 5, 0)][name == "Bob" if seat is None else seat]
    return {
        **{"name": name, "verified": True, "games": wins + losses, "wins": wins, "losses": losses},
        **{"game_points": game_points, "spread": spread, "plus_points": plus_points},
        **{"skunks": 0, "skunked": 0},
        **dict(zip(("hand", "crib", "pegging"), means, strict=True)),
        **more,
    }


def record(rival, games_won, games_lost):
    tallies = {"wins": 1, "losses": 1}
    worth = {"games_won": games_won, "games_lost": games_lost}
    return tallies | {"items": [{"name": rival, "verified": True, **tallies, **worth}]}


def standings_kinds(games, standings):
    return kinds(History(games, standings=standings)) - {"wrong record"}


@pytest.fixture
def history():
    """Ann wins by 30, and then Bob by 31. A failover that lasts throughout excuses nothing."""
    first, second = game_of("a", [121, 91], FIRST), game_of("b", [90, 121], SECOND)
    both = [line("Bob", 1, 1, 3, 1, 31, skunks=1), line("Ann", 1, 1, 2, -1, 30, skunked=1)]
    before = [line("Ann", 1, 0, 2, 30, 30), line("Bob", 0, 1, 0, -30, 0)]
    after = [line("Bob", 1, 0, 3, 31, 31, skunks=1), line("Ann", 0, 1, 0, -31, 0, skunked=1)]
    return History(
        [first, second],
        records={ANN: record("Bob", 1, 2), BOB: record("Ann", 2, 1)},
        rows={ANN: [row(second, 0), row(first, 0)], BOB: [row(second, 1), row(first, 1)]},
        standings={
            League(): both,
            League(until=EDGE): before,
            League(since=EDGE): after,
            League(since="1970-01-01", until="1970-01-01"): list(both),
            League(since="1970-01-02"): [],
            League(club="Smiths"): [],
        },
        lists={name: [Listed("b", SECOND), Listed("a", FIRST)] for name in ("Ann", "Bob")},
        failovers=[Span(0, 2 * SECOND)],
    )


def test_a_sound_history_passes(history):
    assert violations(history) == []
    assert is_settled(history)


HARMS = {
    "one lacking": list.pop,
    "one twice": lambda items: items.append(items[-1]),
    "all lacking": list.clear,
}


@pytest.mark.parametrize("harm", [*HARMS.values(), list.reverse], ids=[*HARMS, "reversed"])
class TestEachGameOnceAndLatestFirst:
    def test_in_a_history(self, history, harm):
        harm(history.rows[BOB])
        assert kinds(history) == {"wrong history"}
        assert not is_settled(history)

    def test_in_an_accounts_list(self, history, harm):
        harm(history.lists["Bob"])
        assert kinds(history) == {"wrong list"}
        assert not is_settled(history)


@pytest.mark.parametrize(
    "change",
    [
        *({"scores": [121, 92]}, {"winner": 1}, {"kind": "skunk"}, {"reason": "resigned"}),
        *({"names": ["Bob", "Ann"]}, {"seat": 1}, {"preset": "classic"}, {"game_id": None}),
        {"finished_at": stamp(FIRST - 1)},
    ],
    ids=str,
)
def test_a_row_has_its_games_figures(history, change):
    history.rows[ANN][1] |= change
    assert kinds(history) == {"wrong history"}


@pytest.mark.parametrize(
    "namesake", [Person("Ann"), Person("Ann", app="App"), ANN._replace(club="Smiths")]
)
def test_a_row_is_in_no_namesakes_history(history, namesake):
    history.rows[namesake] = history.rows[ANN][:1]
    assert kinds(history) == {"wrong history"}


def test_what_was_never_read_is_not_taken_to_be_right(history):
    history.rows, history.standings, history.lists = {}, {}, {}
    assert kinds(history) == {"wrong history", "wrong standings", "wrong list"}


def test_an_account_lists_no_game_of_anothers(history):
    history.lists["App"] = [Listed("a", FIRST)]
    assert kinds(history) == {"wrong list"}


class TestWhoIsCredited:
    @pytest.fixture
    def game(self):
        """The clock made seat 1's discard."""
        game = game_of("a", [121, 91], FIRST)
        del game.moves[1]
        return game

    def test_a_registered_player_answers_for_the_clock(self, game):
        game.result["reason"] = "resigned"
        assert credited(game) == {0: ANN, 1: BOB}
        del game.logs[0][3:]
        assert credited(game) == {}

    def test_a_guest_who_never_discarded_spoils_only_a_game_that_was_given_up(self, game):
        game.registered = frozenset({0})
        assert credited(game) == {0: ANN}
        game.result["reason"] = "resigned"
        assert credited(game) == {}


class TestStandings:
    @pytest.mark.parametrize("harm", HARMS.values(), ids=HARMS)
    @pytest.mark.parametrize("league", [League(), League(since=EDGE), League(until=EDGE)])
    def test_each_person_has_one_line(self, history, league, harm):
        harm(history.standings[league])
        assert kinds(history) == {"wrong standings"}
        assert not is_settled(history)

    @pytest.mark.parametrize("name", sorted(line("Bob", *[0] * 5).keys() - {"name", "verified"}))
    def test_every_figure_is_checked(self, history, name):
        history.standings[League()][0][name] += 0.01
        assert kinds(history) == {"wrong standings"}

    @pytest.mark.parametrize(
        "league",
        [League(since=EDGE), League(until=EDGE), League(since="1970-01-02"), League(app="App")],
    )
    def test_a_game_of_another_time_or_league_is_not_in_them(self, history, league):
        history.standings[league] = history.standings[League()]
        assert kinds(history) == {"wrong standings"}

    def test_the_best_come_first(self, history):
        history.standings[League()].reverse()
        assert kinds(history) == {"standings out of order"}

    def test_a_tie_goes_to_whoever_beat_the_other(self):
        pairs = ("Ann", "Bob"), ("Bob", "Cy"), ("Di", "Ann")
        games = [game_of(names[0], [121, 111], FIRST, names) for names in pairs]
        tied = {"hand": 4, "crib": 5, "pegging": 1}
        di, cy = line("Di", 1, 0, 2, 10, 10), line("Cy", 0, 1, 0, -10, 0, seat=1)
        ann, bob = (line(name, 1, 1, 2, 0, 10, **tied) for name in ("Ann", "Bob"))
        assert standings_kinds(games, {League(): [di, ann, bob, cy]}) == set()
        assert standings_kinds(games, {League(): [di, bob, ann, cy]}) == {"standings out of order"}

    @pytest.mark.parametrize(
        ("concession", "game_points", "spread"), [("plain", 2, 40), ("scored", 3, 101)]
    )
    def test_a_concession_is_worth_what_the_rules_say(self, concession, game_points, spread):
        game = game_of("a", [60, 20], FIRST)
        game.result |= {"reason": "resigned", "kind": "win"}
        game.rules["concession"] = concession
        lines = [line("Ann", 1, 0, game_points, spread, spread), line("Bob", 0, 1, 0, -spread, 0)]
        assert standings_kinds([game], {League(): lines}) == set()
        lines[0]["game_points"] = 5 - game_points
        assert standings_kinds([game], {League(): lines}) == {"wrong standings"}

    def test_a_win_that_a_guest_conceded_is_not_in_the_public_standings(self):
        game = game_of("a", [60, 50], FIRST, registered=frozenset({0}))
        game.result |= {"reason": "resigned", "kind": "win"}
        with_the_win = {League(): [line("Ann", 1, 0, 2, 10, 10)]}
        assert standings_kinds([game], {League(): []}) == set()
        assert standings_kinds([game], with_the_win) == {"wrong standings"}
        game.result["reason"] = "target"
        assert standings_kinds([game], with_the_win) == set()

    def test_an_apps_guest_is_only_in_the_apps_league(self):
        game = game_of("a", [121, 111], FIRST, app="App", registered=frozenset({1}))
        guest, player = line("Ann", 1, 0, 2, 10, 10, verified=False), line("Bob", 0, 1, 0, -10, 0)
        standings = {League("App"): [guest, player], League(): [player]}
        assert standings_kinds([game], standings) == set()
        assert standings_kinds([game], standings | {League(): [guest, player]}) == {
            "wrong standings"
        }


class TestAccountStreams:
    @pytest.fixture
    def game(self, history):
        game = history.games[0]
        game.notices = {
            0: [Notice(1, (0, 1)), Notice(3, (0,)), Notice(4, (0,))],
            1: [Notice(2, (1,))],
        }
        return game

    def test_a_turn_may_be_told_twice(self, history, game):
        game.notices[0] *= 2
        assert violations(history) == []

    @pytest.mark.parametrize(("seat", "place"), [(0, 0), (0, 1), (0, 2), (1, 0)])
    def test_a_turn_that_was_taken_must_have_been_told(self, history, game, seat, place):
        del game.notices[seat][place]
        assert kinds(history) == {"turn missed"}

    @pytest.mark.parametrize("notice", [Notice(2, (0,)), Notice(0, (1,)), Notice(3, (1,))])
    def test_a_view_of_another_seats_turn_or_another_time_tells_nothing(
        self, history, game, notice
    ):
        game.notices[1] = [notice]
        assert kinds(history) == {"turn missed"}

    def test_a_game_that_is_stuck_on_an_untold_turn_has_missed_it(self, game):
        for log in game.logs.values():
            del log[4:]
        game.moves.pop()
        game.result, game.awaited = None, (0,)
        assert kinds(History([game])) == {"unfinished"}
        game.notices[0].pop()
        assert kinds(History([game])) == {"unfinished", "turn missed"}

    def test_an_invitation_is_a_turn(self):
        log = [event(1, "invited", 1)]
        game = Game("a", ["Ann", "Bob"], log, logs={0: log, 1: log}, awaited=(1,), notices={1: []})
        assert kinds(History([game])) == {"unfinished", "turn missed"}
        game.notices[1].append(Notice(1, (1,)))
        assert kinds(History([game])) == {"unfinished"}
