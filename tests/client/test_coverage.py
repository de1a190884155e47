"""The client is held to the spec: it uses every operation, and sends every field."""

import json
import re
from concurrent.futures import ThreadPoolExecutor
from datetime import date, timedelta
from inspect import getmembers, isfunction, signature

import pytest

import muggins_client
from muggins_bots import novice
from muggins_client import Move
from tests.support.api import unique
from tests.support.deals import HANDS, PLAY, SETUP
from tests.support.processes import ROOT
from tests.support.spec import OPERATIONS, SPEC, find_operation

SCHEMAS = SPEC["components"]["schemas"]


def use_everything(client):
    client.wait_until_ready()
    assert client.is_alive()
    assert "muggins_requests_total" in client.metrics()
    assert "classic" in [each.preset for each in client.presets()]
    assert "expert" in [each.name for each in client.bots()]
    hand = client.score_hand(["5h", "5d", "5c", "js"], "5s", crib=True, rules="family")
    assert (hand.points, client.score_play(["7H", "8D"]).points) == (29, 2)
    level = {"scores": [0, 0], "rules": "standard", "dealer": False}
    assert len(client.advise_discard(HANDS[0], **level)) == 15
    best, *_ = client.advise_play(
        ["4H", "5C", "6S", "KH"],
        ["TD"],
        played=[],
        opponent_played=["TD"],
        starter="7D",
        discards=["9C", "2D"],
        **level | {"dealer": True},
    )
    assert Move.of(best) == Move.play("5C")

    ann = client.create_game(["Ann", "Bob"], rules="classic", setup=SETUP, recorded=False)
    bob = client.game(ann.id, ann.tokens[1])
    assert ann.hint()[0].action == "discard"
    ann.discard(HANDS[0][4:])
    bob.discard(HANDS[1][4:])
    ann.updates()
    ann.cut(3)
    for seat, card in PLAY:
        player = (ann, bob)[seat]
        player.updates()
        player.go() if card == "go" else player.play(card)
    client.batch([(ann, None)])
    assert client.create_games([{"seats": ["Ann", "Bob"]}])[0].you.seat == 0
    assert ann.claim(["5C", "KH"], "fifteen").events[0].points == 2
    ann.done()
    assert next(bob.stream()).game.phase == "muggins"
    assert bob.muggins(["4H", "5C", "6S"], "fifteen").events[0].points == 2
    assert bob.done(claim_all=True).events[0].points == 6
    assert bob.set_auto(go=True).game.you.auto.go
    bob.resign()
    assert (ann.result().winner, ann.result().sides[0].hand, len(ann.analysis())) == (0, 2, 2)
    assert len(client.analyse(ann.transcript()).seats) == 2
    assert "<svg" in ann.board_svg()
    assert ann.ticket().startswith("mgr_")
    assert bob.come_back(auto={}).events == ()
    assert bob.offer_rematch().game.seats[1].offers_rematch
    following = ann.rematch()
    waiting = client.create_game(["Ann", "Bob"], away_seconds=600, series_from=[ann.id])
    for go_on in (waiting.call_off, waiting.replace_away):
        with pytest.raises(muggins_client.Problem, match="Nobody else"):
            go_on()
    assert bob.updates().game.rematch_id == bob.rematch().id == following.id

    name, clock = unique("Ann"), {"seconds": 600}
    assert client.register(name) != client.rotate_key()
    host = client.create_game([name, {}], rules="classic", public=True, club=name, clock=clock)
    assert host.id in [each.id for each in client.lobby()]
    key, client.key = client.key, None
    assert client.join(host.view.code, "Bob", auto={"go": True}).cut(entropy="salt").events
    client.key = key
    assert [each.id for each in client.my_games(waiting=True)] == [host.id]
    assert client.record(name, club=name).wins == 0
    with pytest.raises(muggins_client.Problem, match=r"webhook\.url"):
        client.create_game([name, {}], webhook={"url": "not a URL"})


def use_accounts_and_apps(client):
    bob, app, long_ago = unique("Bob"), unique("App"), date(2001, 1, 1)
    bobs_key = client.register(bob, kind="bot")
    assert client.set_blocked([app]).blocked == client.me().blocked == (app,)
    client.set_blocked([])
    with pytest.raises(muggins_client.Problem, match="url"):
        client.set_webhook("not a URL", "whsec_", events=["game.invited"])
    client.delete_webhook()
    assert [each.name for each in client.players(name=bob, kind="bot", online=False)] == [bob]
    assert client.account_ticket().startswith("mgr_")

    client.register(app, kind="app")
    client.rotate_key(revoke_tokens=True)
    options = {"first_dealer": 1, "allow": {"hints": False}, "on_leave": "club", "code_length": 8}
    game = client.create_game([{}, {}, {}, {}], tag="t", metadata={"a": [None]}, **options)
    assert (game.view.metadata, game.view.allow.hints) == ({"a": [None]}, False)
    assert game.retag(tag="t", metadata={"b": None}).game.metadata == {"b": None}
    assert client.look_up_code(game.view.code).app == app
    client.join(game.view.code, "Cy", seat=2, ref="c").leave()
    game.fill_seat(0, {"name": "Ann", "ref": "a", "auto": {"go": True}})
    game.fill_seat(2, {"bot": "random"}, seen=0)
    game.fill_seat(1, {"invite": bob})
    client.game(game.id, bobs_key).decline("Busy")
    game.fill_seat(1, {"invite": bob})
    filters = {"status": "joining", "invited": True, "tag": "t", "name": "Ann", "wait": 1}
    assert [each.id for each in client.my_games(**filters)] == [game.id]
    assert list(client.my_games(deadline_before=long_ago)) == []
    client.game(game.id, bobs_key).accept(auto={"go": True})
    game.fill_seat(3, {"bot": "random"})
    assert next(client.stream_my_games()).id == game.id
    client.game(game.id, seat=0).resign()
    assert game.replay().deals[0].dealer == 1
    assert game.board_png(seq=0).startswith(b"\x89PNG")
    assert "<svg" in game.board_svg(seq=0)
    assert "Ann" in game.board_text(seq=0)
    period = {"club": "c", "since": long_ago, "until": long_ago}
    assert [*client.history("Ann", opponent="Bob", **period), *client.standings(**period)] == []
    assert list(client.standings(names=["Bob", "Cy"], verified=True)) == []
    assert list(client.transcripts("Ann", **period)) == []
    assert client.history_csv("Ann", opponent="Bob", **period).startswith("finished_at,")
    assert client.standings_csv(names=["Bob"], verified=True, **period).startswith("name,")
    game.delete()
    assert client.forget("Ann")
    assert client.forget(ref="a")
    assert client.delete_account()


def use_tournaments(client):
    ann, bob = unique("Ann"), unique("Bob")
    bobs_key = client.register(bob)
    client.register(ann)
    terms = {"rules": "standard", "clock": {"seconds": 600}, "allow": {"hints": False}, "club": "c"}
    entrants = [{"invite": bob}, {"bot": "random"}]
    evening = client.create_tournament(
        "Tuesday", entrants, open=True, games=3, playoff={"best_of": 1}, rated=True, **terms
    )
    anns = client.join_tournament(evening.view.code, ann, auto={"play": True})
    assert anns.withdraw(entrant=2).you.status == "withdrawn"
    bobs = client.tournament(evening.id, bobs_key)
    assert bobs.accept(auto={"play": True}).you.status == "entered"
    evening.start(games=2)
    assert bobs.run(novice).winner is not None
    assert evening.standings_csv().count("\n") == 3
    assert client.tournament(evening.id).refresh().status == "finished"
    assert next(evening.stream(omit="lists")).pairings == ()
    assert [each.id for each in client.my_tournaments(invited=False)] == [evening.id]
    assert bob in [each.name for each in client.leaderboard(deal="six_card", kind="person")]
    assert next(client.players(name=bob, deal="six_card")).rating.games == 3
    client.create_game([ann, {"bot": "club"}], rated=True).resign()
    assert client.me(deal="six_card").rating.games == 1
    evening.delete()
    with pytest.raises(muggins_client.Problem, match=r"webhook\.url"):
        client.create_tournament("T", "AB", format="knockout", best_of=3, webhook={"url": "no"})


def use_seeks_and_phrases(client):
    terms = {"rules": "family", "rated": True, "clock": {"seconds": 4321}, "auto": {"go": True}}
    terms |= {"min_rating": 0, "max_rating": 2000, "bots": True, "public": True}
    other = muggins_client.Client(str(client._transport.http.base_url))
    other.register(unique("Bob"))
    client.register(name := unique("Ann"))
    assert client.seek(timeout=0, **terms) is None
    with other, ThreadPoolExecutor() as threads:
        theirs, game = threads.submit(other.seek, **terms), client.seek(**terms)
        assert theirs.result().id == game.id
        filters = {"rated": True, "preset": "family", "players": 2, "bots": False}
        filters |= {"max_seconds": 4321, "min_rating": 1500, "max_rating": 1500}
        assert game.id in [each.id for each in client.games_in_play(**filters)]
        assert game.id not in [each.id for each in client.lobby(away=True, **filters)]
        assert game.say("hello").events[-1].phrase == "hello"
        assert game.mute().game.you.mutes
        evening = other.create_tournament("T", [{"invite": name}], open=True)
    stream = client.stream_everything(silence=0.3)
    assert [next(stream).id for _ in range(2)] == [game.id, evening.id]
    assert next(stream).id == game.id, "after a silence it is opened again, from where it was"


def use_real_boards(client):
    club, today = unique("Pub"), date.today()
    client.register(unique("Ann"))
    row = client.enter_result(club, ["Ann", "Bob"], [61, 30], finished_at=today, rules="classic")
    assert client.amend_result(row.id, names=["Ann", "Cy"], walkover=1).winner == 1
    changes = {"scores": [61, 9], "finished_at": today, "rules": "classic"}
    assert client.amend_result(row.id, **changes).kind == "lurch"
    client.void_result(client.enter_result(club, ["Ann", "Bob"], walkover=0).id)
    terms = {"play": "boards", "partners": True, "approval": True, "tag": "t", "club": club}
    cup = client.create_tournament("Cup", [("A", "B")], starts_at=today + timedelta(9), **terms)
    assert cup.add({"name": "C", "ref": "c", "auto": {}, "partner": {"name": "D"}}).partner_token
    for entrant in ({"bot": "club"}, {"invite": "Nobody at all"}):
        with pytest.raises(muggins_client.Problem, match=next(iter(entrant))):
            cup.add((entrant, "Z"))
    assert cup.change(open=True, approval=True, starts_at="none").starts_at is None
    key, client.key = client.key, None
    assert client.join_tournament(cup.view.code, "E", partner="F").view.you.status == "pending"
    client.key = key
    assert cup.approve(2).entrants[2].name == "E & F"
    cup.start()
    assert cup.put_result(0, [121, 9], game=0, finished_at=today).pairings[0].wins == (1, 0)
    assert cup.put_result(0, walkover=1).pairings[0].wins == (0, 1)
    assert cup.put_result(0).pairings[0].wins == (0, 0)
    assert cup.void_result(0, game=0).pairings[0].scores == ()
    found = [*client.my_tournaments(tag="t"), *client.club_tournaments(cup.view.club_id)]
    assert [each.id for each in found] == [cup.id] * 2
    assert len(list(client.corrections(cup.view.club_id))) == 6


def use_keys_and_clubs(client):
    ann, first, second = unique("Ann"), "fifteen two and a pair", "one for his nob, please"
    assert client.service().home
    client.register(ann, password=first, device="Laptop")
    client.sign_in(ann, password=first, device="Phone")
    client.sign_in(link=client.make_link(qr_prefix="https://example.org/#device/").link)
    client.end_key(client.devices()[0].id)
    client.sign_in(ann, recovery_code=client.recovery_code, new_password=second)
    client.change_account(password=first, current_password=second)
    assert client.profile(ann).games == 0
    with pytest.raises(muggins_client.Problem, match="recovery code"):
        client.delete_account(recovery_code="0" * 24)
    client.change_account(new_recovery_code=True, recovery_code=client.recovery_code)
    assert client.delete_account(current_password=first)

    client.register("Ann", kind="visitor")
    client.change_account(name=ann, kind="person")
    host = client.create_game([ann, {}], club=ann)
    club = client.publish_club(host.view.club_id)
    assert client.club(club.link).id in [each.id for each in client.clubs()]
    for change in (
        lambda: client.set_role(club.id, "0", "helper"),
        lambda: client.merge_member(club.id, "0", into="0"),
        lambda: client.remove_member(club.id, "0", current_password=first),
        lambda: client.remove_member(club.id, "0", recovery_code=client.recovery_code),
    ):
        with pytest.raises(muggins_client.Problem, match="member_not_found"):
            change()
    assert "Cy" not in [each.name for each in client.members(club.id)]
    assert client.record(ref="nobody").wins == client.record(ann, verified=True).wins == 0
    assert [*client.history(ref="nobody"), *client.standings(refs="nobody")] == []
    assert client.history_csv(ref="nobody") == client.history_csv(ann, verified=True)
    assert list(client.history(ann, verified=True)) == []
    assert [*client.transcripts(ann, verified=True), *client.transcripts(ref="nobody")] == []
    assert client.standings_csv(refs=["nobody"]).count("\n") == 1
    client.register(unique("App"), kind="app")
    evening = client.create_tournament("T", [{"name": "Bob", "ref": "b"}], open=True)
    assert client.join_tournament(evening.view.code, "Cy", ref="c").view.you.entrant == 1


def test_every_operation_is_used_with_every_field_of_its_request(client):
    sent = {}

    def note(request):
        fields = {*request.url.params, *json.loads(request.content or "{}")}
        operation = find_operation(request.method, request.url.path)
        sent.setdefault(operation["operationId"], set()).update(fields)

    client._transport.http.event_hooks["request"].append(note)
    use_everything(client)
    use_accounts_and_apps(client)
    use_tournaments(client)
    use_real_boards(client)
    use_seeks_and_phrases(client)
    use_keys_and_clubs(client)
    assert set(sent) == {operation["operationId"] for _, _, operation in OPERATIONS}
    for _, _, operation in OPERATIONS:
        body = re.search(r'schemas/(\w+)"', json.dumps(operation.get("requestBody")))
        wanted = set(SCHEMAS[body[1]].get("properties", ()) if body else ())
        wanted |= {
            each["name"] for each in operation.get("parameters", ()) if each["in"] == "query"
        }
        # Paging has a test of its own, a ticket is for browsers, and `seen` is only for decisions.
        unused = wanted - sent[operation["operationId"]] - {"limit", "cursor", "ticket"}
        if operation["operationId"] in ("resign_game", "change_seat"):
            unused -= {"seen"}
        # A game's `events` are whole, so only a batch leaves anything out.
        unused -= {"omit"}
        assert not unused, operation["operationId"]


def test_the_guide_has_every_public_name():
    page = (ROOT / "docs" / "python.md").read_text("utf-8")
    names = [*muggins_client.__all__, *dir(muggins_client.Client), *dir(muggins_client.Game)]
    names += dir(muggins_client.Tournament)
    assert [n for n in names if n[0] != "_" and not re.search(rf"[`.]{n}\b", page)] == []


@pytest.mark.parametrize(
    "owner", [muggins_client.Client, muggins_client.Game, muggins_client.Tournament]
)
def test_the_guide_names_every_argument_as_the_code_does(owner):
    page = (ROOT / "docs" / "python.md").read_text("utf-8")
    for name, method in getmembers(owner):
        if name[0] != "_" and isfunction(method):
            _self, *arguments = signature(method).parameters.values()
            listed = ", ".join(a.name + "=" * (a.kind is a.KEYWORD_ONLY) for a in arguments)
            assert f"`{name}({listed})`" in page
