"""The first start on a release's Redis, which moves what lasts into the database.

Release 75b4c68 made `format-1-results`, over 900 days that began with the first release. It was
stopped with four endings partly counted, a tournament's score in a job and an erasure half done.
The saved answers are its own, from when it had been started again and had finished that work.
"""

import re
from contextlib import closing

import pytest
from msgspec import msgpack
from sqlalchemy import select

from muggins_service.common.times import DAY
from muggins_service.database.connection import Database
from muggins_service.database.tables import metadata
from muggins_service.games.store.games import GameStore
from muggins_service.moderation.forgetting import forget
from muggins_service.moderation.namesakes import Wanted, find_people
from muggins_service.redis.connection import Connection
from muggins_service.results.rebuild import rebuild
from muggins_service.settings import StartupError
from muggins_service.upgrade import copying
from muggins_service.upgrade.marks import MARK
from tests.support import keys
from tests.support.api import Player, ok, problem
from tests.support.databases import new_database
from tests.support.hosting import Account, concede, concede_after_a_show
from tests.upgrades.releases import RELEASED, changed_answers, contents, restore

RESULTS = "format-1-results"
EACH_DIALECT = "sqlite", pytest.param("postgresql", marks=pytest.mark.extended)
GAME_KEY = re.compile(r"muggins:\{\w{16}\}:")
# The first words of the keys that a Redis still has, besides its games'.
KEPT = {"{agenda}", "account", "database", "code", "closed_code", "games_of", "lobby", "request"}


def rows_of(database_url):
    with closing(Database(database_url, in_threads=False)) as database:
        return database.read(
            lambda db: {
                x.name: sorted(map(repr, db.execute(select(x)))) for x in metadata.sorted_tables
            }
        )


def record(api, name, club=None, **query):
    items = api.get("/v1/records", name=name, **({"club": club} if club else {}), **query)["items"]
    return {each["name"]: (each["wins"], each["losses"]) for each in items}


def forget_name(service, name, club=None):
    """That club's guest, or else the account and home's guest."""
    for found in find_people(service, Wanted(name, club=club)):
        if club or found.person.account_id or found.is_homes:
            forget(service, found.person)


@pytest.fixture
def old(released):
    return released(RESULTS, new_database())


@pytest.mark.parametrize("dialect", EACH_DIALECT)
@pytest.mark.parametrize("name", RELEASED)
def test_every_figure_reads_as_before(released, name, dialect, caplog):
    old = released(name, new_database(dialect, migrated=False))
    local = old.start()
    assert "Copied and checked accounts: " in caplog.text
    assert changed_answers(local.api, old.notes) == []

    games, stopped = local.service.store(GameStore), old.notes["made_at"]
    tables = games.tables(list(games.scan()))
    assert [
        each.id for each in tables if each.recorded and 0 < (each.finished_at or 0) < stopped
    ] == []
    others = (key for key in old.redis.keys() if not GAME_KEY.match(key))  # noqa: SIM118
    assert {key.split(":")[1] for key in others} <= KEPT


@pytest.mark.extended
def test_a_rebuild_changes_no_figure(old):
    local = old.start()
    before = rows_of(old.stores["database_url"])["ratings"]
    local.service.database.write(rebuild)
    assert rows_of(old.stores["database_url"])["ratings"] == before
    assert changed_answers(local.api, old.notes) == []


def test_keys_blocks_and_games_in_play_go_on(old):
    api = old.start().api
    for ended in old.notes["ended_keys"]:
        assert problem(api.send("GET", "/v1/me", token=ended)) == (401, "unauthorized")
    robot, cal = (Account(api, name, old.notes["keys"][name]) for name in ("Robot", "Cal"))
    assert cal.host({"invite": "Robot"}).view()["result"]["reason"] == "abandoned"
    assert robot.host({"invite": "Dee"}).view()["phase"] == "joining"
    assert ok(cal.send("POST", "/v1/me/key", {}))["name"] == "Cal"

    game, before = old.notes["games"]["in_play"], api.get("/v1/players", name="Ann")["items"][0]
    wins, losses = record(api, "Ann", verified=True)["Bea"]
    concede_after_a_show([Player(api, game["id"], *seat) for seat in game["tokens"]])
    after = api.get("/v1/players", name="Ann")["items"][0]
    assert after["rating"]["games"] == before["rating"]["games"] + 1
    assert after["rating"]["value"] > before["rating"]["value"]
    assert record(api, "Ann", verified=True)["Bea"] == (wins + 1, losses)


@pytest.mark.parametrize("name", ["playing", "knockout", "score_in_job"])
@pytest.mark.extended
def test_a_tournament_in_play_goes_on_to_its_end(old, name):
    local, saved = old.start(), old.notes["tournaments"][name]
    for _ in range(30):
        for token in saved["tokens"][1:]:
            game_id = local.api.get(saved["path"], token=token)["you"]["game_id"]
            if game_id:
                Player(local.api, game_id, token).move("resign")
                local.let_pass(0.5)
        if (view := local.api.get(saved["path"]))["status"] == "finished":
            break
    assert view["status"] == "finished"
    assert view["winner"] is not None


@pytest.mark.extended
def test_a_score_in_a_job_is_entered_though_its_game_has_expired(old):
    path = old.notes["tournaments"]["score_in_job"]["path"]
    saved = next(each["body"] for each in old.notes["answers"] if each["path"] == path)
    old.redis.client.delete(*keys.game(saved["pairings"][0]["game_ids"][0]))
    view = old.start().api.get(path)
    pairing, was = view["pairings"][0], saved["pairings"][0]
    assert {name: pairing[name] for name in was} == was
    assert view["standings"] == saved["standings"]


@pytest.mark.extended
def test_an_idle_game_is_abandoned_before_redis_would_let_it_expire(old):
    local, game_id = old.start(), old.notes["games"]["guests_in_play"]["id"]
    for key in keys.game(game_id)[:2]:
        assert old.redis.client.pttl(key) > 31 * DAY
    local.stay_down(30 * DAY / 1000)
    local.let_pass(1)
    assert local.api.get(f"/v1/games/{game_id}")["result"]["reason"] == "abandoned"


@pytest.mark.extended
def test_a_record_whose_club_was_only_a_digest_takes_in_new_games(old):
    api = old.start().api
    concede(api.create("lost liz", "Lost Lou", club="FORGOTTEN"))
    assert record(api, "Lost Liz", "Forgotten") == {"Lost Lou": (1, 1), "Old Tom": (0, 1)}


@pytest.mark.parametrize(
    ("name", "clubs", "opponent", "in_club"),
    [
        ("Lost Lou", ["Forgotten", "Dormant"], "Lost Liz", "Forgotten"),
        ("Only Old", [None], "Bob", None),
        ("Loner", ["Dormant", "Twin"], None, None),
        ("Old Tom", [None], "Lost Liz", "Forgotten"),
        ("Leaver", ["The Pegs"], "Bob", "The Pegs"),
    ],
)
@pytest.mark.extended
def test_an_erasure_finds_a_name_wherever_the_upgrade_put_it(old, name, clubs, opponent, in_club):
    local = old.start()
    assert name in str(rows_of(old.stores["database_url"]))
    for club in clubs:
        forget_name(local.service, name, club)
    assert name.lower() not in str(rows_of(old.stores["database_url"])).lower()
    assert record(local.api, name, clubs[0]) == {}
    if opponent:
        assert "Deleted player" in record(local.api, opponent, in_club)


@pytest.mark.extended
def test_whoever_registers_an_erased_name_inherits_none_of_its_records(old):
    local = old.start()
    forget_name(local.service, "Old Tom")
    local.api.register("Old Tom")
    assert record(local.api, "Old Tom", "Forgotten", verified=True) == {}


@pytest.mark.extended
def test_an_apps_erasure_takes_its_guests_from_clubs_that_were_only_digests(old):
    local = old.start()
    forget_name(local.service, "Chat")
    assert "'Ike'" not in str(rows_of(old.stores["database_url"]))
    assert record(local.api, "Bea", "Twin", verified=True).keys() == {"Cal", "Deleted player"}


class Killed(BaseException):
    pass


def upgrade_until(old, monkeypatch, owner, method, first_word=None, times=1):
    """It dies just after that call."""
    real, calls = getattr(owner, method), []

    def dying(*arguments):
        answer = real(*arguments)
        calls.extend([1] * (first_word is None or arguments[1] == first_word))
        if len(calls) >= times:
            raise Killed
        return answer

    with monkeypatch.context() as patch, pytest.raises(Killed):  # noqa: PT012
        patch.setattr(owner, method, dying)
        old.upgrade()


@pytest.mark.parametrize("dialect", EACH_DIALECT)
def test_it_can_be_killed_at_each_step_and_run_again(released, dialect, monkeypatch):
    old = released(RESULTS, new_database(dialect, migrated=False))
    before = contents(old.redis.client)
    # After the migration, within the copy, and after the copy's commit.
    for step in [(Database, "write"), (copying, "rebuild"), (Database, "write", None, 2)]:
        upgrade_until(old, monkeypatch, *step)
        assert contents(old.redis.client) == before
    upgrade_until(old, monkeypatch, Connection, "swap")
    upgrade_until(old, monkeypatch, Database, "write", None, 2)
    for command in ("PEXPIRE", "ZREM", "DEL"):
        upgrade_until(old, monkeypatch, Connection, "call", command, 5)
    assert old.redis.client.get(MARK).endswith(b" copied")
    assert changed_answers(old.start().api, old.notes) == []


@pytest.mark.extended
def test_a_copy_is_made_again_if_the_release_may_have_run_since(old, monkeypatch):
    old.redis.client.flushall()
    restore("format-1", old.redis.client, 0)
    upgrade_until(old, monkeypatch, Database, "write", None, 2)
    assert len(rows_of(old.stores["database_url"])["accounts"]) == 1
    old.redis.client.flushall()
    restore(RESULTS, old.redis.client, old.notes["made_at"])
    assert changed_answers(old.start().api, old.notes) == []


@pytest.mark.parametrize(
    ("spoil", "what"),
    [
        ("UPDATE keys SET token_epoch = 1", "account"),
        ("UPDATE results SET finished_at = finished_at + 1", "history"),
        ("UPDATE records SET games_won = 0", "record"),
        ("UPDATE totals SET deals = 0", "league"),
        ("DELETE FROM running_totals", "league"),
        ("UPDATE ratings SET games = 0", "rating"),
        ("UPDATE results SET spread = 0", "tournament"),
    ],
)
@pytest.mark.extended
def test_a_copy_that_is_wrong_changes_nothing(old, monkeypatch, spoil, what):
    def spoiling(db, release):
        db.exec_driver_sql(spoil)
        check_accounts(db, release)

    check_accounts = copying.check_accounts
    monkeypatch.setattr(copying, "check_accounts", spoiling)
    before = contents(old.redis.client), rows_of(old.stores["database_url"])
    with pytest.raises(StartupError, match=f"copy of the {what} .* nothing has been changed"):
        old.upgrade()
    assert (contents(old.redis.client), rows_of(old.stores["database_url"])) == before


@pytest.mark.extended
def test_an_entrant_who_had_auto_play_on_keeps_it(old):
    """A release kept that switch in the seat. The fixtures have such a game, but no entrant."""
    saved = old.notes["tournaments"]["entering"]
    key = f"muggins:tournament:{saved['path'].rpartition('/')[2]}"
    tournament = msgpack.decode(old.redis.client.hget(key, "tournament")[1:])
    tournament["entrants"][0]["seat"]["plays_forced"] = True
    old.redis.client.hset(key, "tournament", b"\1" + msgpack.encode(tournament))

    api, (organiser, eve) = old.start().api, saved["tokens"]
    api.post(f"{saved['path']}/withdraw", {"entrant": 4}, token=organiser)
    api.post(f"{saved['path']}/start", {}, token=organiser)
    view = api.get(saved["path"], token=eve)
    assert Player(api, view["you"]["game_id"], eve).view()["you"]["auto"]["play"] is True


def test_guests_and_clubs_become_homes_and_accounts_keep_their_places(old):
    api = old.start().api
    bea, cal = (Account(api.away, name, old.notes["keys"][name]) for name in ("Bea", "Cal"))
    assert problem(api.away.send("GET", "/v1/standings?club=The+Pegs")) == (401, "unauthorized")
    at_home = api.get("/v1/standings", club="The Pegs")
    assert bea.get("/v1/standings", club="The Pegs") == at_home
    assert bea.get("/v1/standings", club="Pub")["items"] == [], "she sat only in an app's"
    profile = api.get("/v1/players/Bea")
    assert (
        profile["wins"] + profile["losses"]
        == sum(len(x["history"]) for x in profile["ratings"])
        > 0
    )

    assert (
        problem(cal.send("DELETE", f"/v1/me/keys/{cal.get('/v1/me/keys')['items'][0]['id']}"))[0]
        == 403
    )
    protected = ok(cal.send("PATCH", "/v1/me", {"password": (password := "one for his nob, then")}))
    api.post("/v1/keys", {"name": "Cal", "password": password})
    assert cal.get("/v1/me")["has_password"]
    api.post("/v1/keys", {"name": "Cal", "recovery_code": protected["recovery_code"]})
