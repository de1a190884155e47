"""Keys, passwords, clubs and refs, for a client that is away from home."""

import warnings

import pytest
from msgspec import to_builtins

from muggins_client import Client, InsecurePasswordWarning, Problem, Unreachable
from tests.support.api import unique
from tests.support.processes import free_port

PASSWORD = "fifteen two and a pair"


@pytest.fixture
def away(api):
    clients = []

    def connect(name=None, **fields):
        clients.append(client := Client(api.url))
        client._transport.http.headers.update(api.away.headers)
        if name:
            client.register(name, **fields)
        return client

    yield connect
    for client in clients:
        client.close()


def win(winner, loser):
    for game in (winner, loser):
        game.updates()
        game.discard(game.you.hand[:2])
    loser.resign()


def test_a_visitor_reads_its_own_results_and_keeps_them_on_registering(away):
    ann, bob, name = away("Ann", kind="visitor"), away("Bob", kind="visitor"), unique("Ann")
    assert (ann.service().home, ann.recovery_code) == (False, None)
    game = ann.create_game(["Ann", {}])
    win(game, bob.join(game.view.code, "Bob"))
    assert ann.record().wins == ann.record("ann").wins == bob.record().losses == 1
    assert len([*ann.history("Ann")]) == len([*bob.standings(names="Bob")]) == 1
    assert ann.record("Ann", verified=False).wins == 0

    kept = ann.change_account(name=name, kind="person", password=PASSWORD)
    assert (kept.has_password, kept.recovery_code) == (True, ann.recovery_code)
    phone, tablet = away(), away()
    phone.sign_in(name, password=PASSWORD, device="Phone")
    tablet.sign_in(link=f" https://example.org/#device/{phone.make_link().link}\n")
    assert tablet.record().wins == bob.record(name, verified=True).wins == 1
    tablet.sign_out()
    assert ([x.device for x in ann.devices()], tablet.key) == ([None, "Phone"], None)
    with pytest.raises(Problem, match="current_password"):
        phone.delete_account()
    assert phone.delete_account(current_password=PASSWORD)


def test_a_guests_results_follow_their_ref(away):
    app = away(unique("Chat"), kind="app")
    for name in ("Ann", "Annie"):
        game = app.create_game([{"name": name, "ref": "U1"}, {}])
        win(game.as_seat(0), app.join(game.view.code, "Bob", ref="U2"))
    assert [(each.name, each.losses) for each in app.record(ref="U2").items] == [("Annie", 2)]
    assert [(row.ref, row.losses) for row in app.standings(refs="U2")] == [("U2", 2)]
    assert app.forget(ref="U1")
    assert (list(app.history(ref="U1")), len(list(app.history(ref="U2")))) == ([], 2)


def test_an_owner_runs_a_club(away):
    ann, bob, stranger = away(unique("Ann")), away(unique("Bob")), away()
    hosts = ann.me().name
    game = ann.create_game([hosts, {}], club="Pegs")
    win(game, bob.join(game.view.code, bob.me().name))
    board = ann.create_game([hosts, "Robert"], club="Pegs")
    win(board, ann.game(board.id, board.tokens[1]))
    (club,) = ann.clubs()
    _, bobs, roberts = (member.id for member in ann.members(club.id))
    assert ann.set_role(club.id, bobs, "helper").role == bob.club(club.id).role == "helper"
    assert ann.merge_member(club.id, roberts, into=bobs).id == bobs
    link = ann.publish_club(club.id).link
    assert [row.losses for row in stranger.standings(club=link)] == [0, 2]
    assert ann.publish_club(club.id, published=False).link is None
    ann.remove_member(club.id, bobs)
    assert list(bob.clubs()) == []

    other = bob.create_game([bob.me().name, {}], club="Pegs")
    win(other, ann.join(other.view.code, hosts))
    with pytest.raises(Problem) as refusal:
        ann.record(club="Pegs")
    assert set(refusal.value.club_ids) == {club.id, other.view.club_id}


@pytest.mark.parametrize("name", ["..", "a//b?#%2F.", "Zoë/"])
def test_any_name_has_a_profile(away, name):
    ann = away(name)
    assert ann.profile(name).name == name
    ann.delete_account()


def test_answers_and_errors_do_not_show_secrets(away):
    ann = away(name := unique("Ann"))
    changed = ann.change_account(new_recovery_code=True, recovery_code=ann.recovery_code)
    link = ann.make_link()
    with pytest.raises(Problem) as refusal:
        ann.sign_in(name, password=PASSWORD)
    behind_proxy = Client(f"http://ann:hunter2@127.0.0.1:{free_port()}", patience=0)
    with behind_proxy, pytest.raises(Unreachable) as outage:
        behind_proxy.sign_in(name, password=PASSWORD)
    shown = f"{changed} {link} {ann} {refusal.value!r} {outage.value!r}"
    assert name in shown
    assert not [
        x for x in (ann.key, ann.recovery_code, link.link, PASSWORD, "hunter2") if x in shown
    ]
    assert to_builtins(link)["link"] == link.link


class NotSent(Exception):
    pass


def stop(request):
    raise NotSent


@pytest.mark.parametrize(
    ("url", "is_exposed"),
    [
        ("http://cribbage.example.org", True),
        ("HTTP://8.8.8.8:8000", True),
        ("http://[::ffff:8.8.8.8]", True),
        ("https://cribbage.example.org", False),
        ("http://localhost:8000", False),
        ("http://[::1]", False),
        ("http://192.168.1.5", False),
        ("http://Attic.LOCAL.:8000", False),
    ],
)
def test_it_warns_before_a_password_crosses_a_public_network_in_the_clear(url, is_exposed):
    with Client(url) as client, warnings.catch_warnings(record=True) as warned:
        warnings.simplefilter("always")
        # This runs before any name is looked up or any connection made.
        client._transport.http.event_hooks["request"].append(stop)
        for call in (
            lambda: client.register("Ann"),
            lambda: client.register("Ann", password=PASSWORD),
            lambda: client.sign_in("Ann", recovery_code="code"),
            lambda: client.change_account(current_password=PASSWORD),
            lambda: client.delete_account(current_password=PASSWORD),
        ):
            with pytest.raises(NotSent):
                call()
    here = (InsecurePasswordWarning, __file__)
    assert [(each.category, each.filename) for each in warned] == [here] * 4 * is_exposed
