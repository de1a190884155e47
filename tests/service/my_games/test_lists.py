"""An account's lists of games cost a page, and stay in order."""

from datetime import UTC, datetime, timedelta
from functools import partial

from muggins_service.games.store.games import GameStore
from muggins_service.my_games import indexing
from muggins_service.my_games.store import AccountGames
from muggins_service.people import accounts
from muggins_service.redis.connection import Connection
from tests.support import keys
from tests.support.api import (
    at_once,
    play_past_discards,
)
from tests.support.hosting import account, account_id
from tests.support.processes import wait_for
from tests.support.tournaments import create


def test_each_filter_alone_and_together(api):
    ann, bob = account(api, "Ann"), account(api, "Bob")
    games = {
        "soon": ann.host("Cy", clock={"seconds": 600}, tag="x"),
        "later": ann.host("Di", clock={"seconds": 6000}),
        "invited": ann.at(bob.host({"invite": ann.name}, tag="x")),
        "open": ann.host({}),
        "moved": ann.host("Cy", tag="y"),
        "over": ann.host("Cy", tag="x"),
    }
    games["moved"].step(), games["over"].move("resign")
    names = {game.game_id: name for name, game in games.items()}

    def found(**query):
        assert ann.games(limit=1, **query) == ann.games(**query)
        return " ".join(names[each] for each in ann.games(**query))

    in_half_an_hour = (datetime.now(UTC) + timedelta(minutes=30)).isoformat()
    assert found() == found(name=ann.name) == "soon later invited open moved over"
    assert found(waiting=True) == "soon later invited"
    assert found(waiting=False) == "open moved over"
    assert found(status="joining") == "invited open"
    assert found(status="playing") == "soon later moved"
    assert found(status="finished") == "over"
    assert found(invited=True) == found(name=bob.name) == "invited"
    assert found(invited=False, waiting=True) == "soon later"
    assert found(tag="x") == "soon invited over"
    assert found(name=" CY ") == "soon moved over"
    assert found(deadline_before=in_half_an_hour) == "soon"
    assert found(deadline_before="2999-01-01") == "soon later"
    assert found(tag="x", name="Cy", status="playing") == "soon"
    assert found(status="finished", waiting=True) == found(tag="X") == ""
    first_page = ann.get("/v1/me/games", tag="x", status="joining", limit=1)
    assert [names[each["id"]] for each in first_page["items"]] == ["invited"]


def test_an_app_finds_the_games_that_await_one_guest(api):
    chat = account(api, "Chat", "app")
    host, ann, _ = chat.run("Ann", "Bob")
    against_a_player, _, _ = chat.run("Ann", {"invite": account(api, "Cy").name})
    ann.step()
    assert chat.games(name="Ann", waiting=True) == []
    assert chat.games(name="Bob", waiting=True) == chat.games(waiting=True) == [host.game_id]
    assert chat.games(invited=True) == [against_a_player.game_id]
    host.put_seat(1, name="Di")
    assert (chat.games(name="Bob"), chat.games(name="Di")) == ([], [host.game_id])


def test_a_long_poll_answers_when_a_game_comes_to_match(api, other_api, shared_redis):
    ann = account(api, "Ann")
    ann.host({})
    assert ann.get("/v1/me/games", waiting=True, wait=1)["items"] == []
    channel = keys.player(account_id(ann))
    wait_for(lambda: not shared_redis.client.pubsub_numsub(channel)[0][1])

    def invite():
        wait_for(lambda: shared_redis.client.pubsub_numsub(channel)[0][1])
        return other_api.create("Bob", {"invite": ann.name})[0]

    page, bob = at_once(partial(ann.get, "/v1/me/games", waiting=True, wait=60), invite)
    assert [game["id"] for game in page["items"]] == [bob.game_id]


def test_a_page_reads_only_its_own_games(api, local_client, monkeypatch):
    chat, read, table = account(api, "Chat", "app"), [], GameStore.table
    for number in range(30):
        chat.run("Ann", f"Bob {number % 10}", tag=str(number % 7))
    monkeypatch.setattr(GameStore, "table", lambda *given: read.append(1) or table(*given))
    for query in ("", "waiting=true", "status=playing", "tag=3", "name=Bob 4"):
        read.clear()
        page = local_client.get(
            f"/v1/me/games?limit=2&{query}", headers={"Authorization": f"Bearer {chat.key}"}
        )
        assert len(page.json["items"]) == len(read) == 2


def test_a_slow_reader_does_not_put_a_game_back_where_it_was(local, monkeypatch):
    player = account(local.api, "Ann")
    ann, bob = local.api.create(player.name, "Bob", token=player.key, setup={"dealer": 1})
    place, overtaken = AccountGames.place, []

    def place_late(*arguments, **options):
        if not overtaken:
            overtaken.append(bob.step())
            player.games()
        place(*arguments, **options)

    ann.step()
    monkeypatch.setattr(AccountGames, "place", place_late)
    player.games()
    assert overtaken[0]["game"]["waiting_on"] == [0]
    assert player.games(waiting=True) == [ann.game_id]


def test_a_rated_tournament_move_takes_two_round_trips(local, monkeypatch):
    ann, bob = account(local.api, "Ann"), account(local.api, "Bob")
    organiser, _ = create(local.api, ann.name, {"invite": bob.name}, rated=True, token=ann.key)
    organiser.holding(bob.key).post("accept"), organiser.post("start"), local.poll()
    players = [organiser.holding(each.key).game() for each in (ann, bob)]
    play_past_discards(players)
    mover = next(each for each in players if each.view()["you"]["playable"])
    card, trips, send = mover.view()["you"]["playable"][0], [], Connection._pipeline
    monkeypatch.setattr(Connection, "_pipeline", lambda *call: trips.append(1) or send(*call))
    monkeypatch.setattr(type(local.service), "database", None)
    mover.move("play", card=card)
    assert len(trips) == 2


def test_moves_that_nobody_reads_are_put_in_place_before_they_pile_up(local, monkeypatch):
    monkeypatch.setattr(indexing, "AT_ONCE", 3)
    player = account(local.api, "Ann")
    for _ in range(3):
        player.host("Bob").step()
    own_id = accounts.with_name(local.service, player.name).id
    moved = partial(local.service.store(AccountGames).moved, own_id)
    assert len(moved()) == 3
    local.poll()
    assert moved() == []
