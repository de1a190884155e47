"""Every route against every kind of credential."""

from functools import partial
from uuid import uuid4

import pytest

from tests.support.api import Player, ok
from tests.support.hosting import account
from tests.support.processes import Server
from tests.support.spec import OPERATIONS

API_KEY = "an-operators-key-of-some-length"
KINDS = (
    *("none", "nonsense", "ticket", "other_games_token", "replaced_key", "deleted_key"),
    *("host", "guest", "departed_token", "revoked_token"),
    *("seated_key", "invited_key", "departed_key", "unseated_key"),
    *("app", "app_as_guest", "app_as_player", "other_app"),
)
# `host` and `seated_key` are seat 0's. In the games of the app's kinds, the app is the host.
SEATED = {"host", "guest", "seated_key", "app_as_guest"}
OWN_APP = {"app", "app_as_guest", "app_as_player"}
APPS = OWN_APP | {"other_app"}
KEYS = {"seated_key", "invited_key", "departed_key", "unseated_key"} | APPS
HOSTS = {"host", "seated_key"} | OWN_APP
GOOD = KEYS | SEATED
# The two apps that are left out name a seat which is not their guest's.
WATCHING = GOOD - {"app_as_player", "other_app"} | {"none"}

# For each operation: the kinds that it lets in, and those that it knows and so refuses with 403.
# Any other gets 401.
TABLE = {
    (
        *("cut_deck", "discard_cards", "play_card", "say_go", "claim_points", "call_muggins"),
        *("end_count", "resign_game", "change_seat", "get_ticket", "get_hint"),
        *("offer_rematch", "return_to_game", "say_phrase", "mute_others"),
    ): (SEATED, GOOD),
    (
        *("get_game", "get_events", "stream_events", "get_result", "get_analysis", "get_replay"),
        *("get_board", "get_board_png", "get_board_text", "get_transcript"),
    ): (WATCHING, GOOD),
    ("accept_invitation", "decline_invitation"): ({"invited_key", "host", "seated_key"}, GOOD),
    ("replace_away", "call_off"): (SEATED | {"invited_key", "app"}, GOOD),
    ("leave_game",): (SEATED | {"invited_key"}, GOOD),
    ("start_rematch", "fill_seat", "change_game", "delete_game"): (HOSTS, GOOD),
    ("create_game", "create_games", "join_game"): (KEYS | {"none"}, KEYS),
    ("get_record", "list_history", "list_standings", "list_transcripts"): (KEYS | {"none"}, KEYS),
    ("list_history_csv", "list_standings_csv", "get_tournament_csv"): (KEYS | {"none"}, KEYS),
    (
        *("get_account", "change_account", "delete_account", "rotate_key", "set_webhook"),
        *("delete_webhook", "list_my_games", "stream_my_games", "get_account_ticket"),
        *("create_link", "list_keys", "end_key"),
    ): (KEYS, KEYS),
    (
        *("list_clubs", "get_club", "publish_club", "list_members", "set_role", "remove_member"),
        *("merge_members", "list_club_tournaments", "list_corrections"),
        *("enter_result", "amend_result", "void_result"),
    ): (KEYS | {"none"}, KEYS),
    ("seek_game",): (KEYS - APPS, KEYS),
    ("cancel_seek",): (KEYS, KEYS),
    ("forget_guest",): (APPS, KEYS),
    # The tournament is run by `seated_key`, and invites `invited_key`. No game's token opens it.
    ("create_tournament", "get_tournament", "stream_tournament"): (KEYS | {"none"}, KEYS),
    ("join_tournament",): (KEYS - APPS | {"none"}, KEYS),
    ("accept_tournament",): ({"seated_key", "invited_key"}, KEYS),
    (
        *("start_tournament", "delete_tournament", "change_tournament", "add_entrant"),
        *("approve_entry", "put_pairing_result", "void_pairing_result"),
    ): ({"seated_key"}, KEYS),
    ("withdraw_from_tournament",): ({"seated_key", "invited_key"}, KEYS),
    ("list_my_tournaments",): (KEYS, KEYS),
    # These refuse no credential.
    (
        *(
            "list_lobby",
            "list_games_in_play",
            "run_batch",
            "register_player",
            "list_players",
            "get_code",
            "list_leaderboard",
        ),
        *("advise_discard", "advise_play", "score_hand", "score_play", "list_rules", "list_bots"),
        *("check_alive", "check_ready", "get_metrics", "get_service", "get_player", "sign_in"),
        "analyse_text",
    ): (set(KINDS), set()),
}
ACCESS = {name: access for names, access in TABLE.items() for name in names}
# These use up what they are sent, so each kind needs a game and accounts of its own.
ONE_WAY = {"delete_game", "delete_account", "rotate_key", "decline_invitation", "delete_tournament"}

each_operation = pytest.mark.parametrize(
    ("method", "path", "operation"),
    OPERATIONS,
    ids=[each["operationId"] for *_, each in OPERATIONS],
)


@pytest.fixture(scope="module")
def closed_api(tmp_path_factory, shared_redis):
    settings = {"redis_url": shared_redis.url, "api_keys": API_KEY, "require_api_key": "on"}
    server = Server(tmp_path_factory.mktemp("closed"), **settings)
    yield server.api
    server.kill()


class Scene:
    """A host's game and an app's, both called off and rematched, so that their streams close."""

    def __init__(self, api):
        self.api, self.signed_in = api, account(api, "Gus")
        ann, cy, di, eve, gone = (account(api, name) for name in ("Ann", "Cy", "Di", "Eve", "Gone"))
        chat = account(api, "Chat", "app")
        replaced, ann = ann.key, ann._replace(key=ok(ann.send("POST", "/v1/me/key"))["key"])
        host, guest = api.create(ann.name, "Bob", {"invite": cy.name}, {}, token=ann.key)
        code = host.view()["code"]
        departed = api.join(code, di.name, token=di.key)
        departed.move("leave")
        revoked = api.join(code, eve.name, token=eve.key)
        ok(eve.send("POST", "/v1/me/key"))
        ok(gone.send("DELETE", "/v1/me"))
        apps, apps_guest, _, _ = chat.run("Ann", {}, {})
        api.join(apps.view()["code"], di.name, token=di.key)
        for ending, starting in ((host, host), (apps_guest, apps)):
            ending.move("resign")
            starting.move("rematch")
        entrants = [{"name": ann.name}, {"invite": cy.name}]
        evening = {"name": "Tuesday", "entrants": entrants, "open": True}
        self.tournament = api.post("/v1/tournaments", evening, token=ann.key)["tournament"]["id"]
        tokens = {
            "none": None,
            "nonsense": "mgt_nonsense",
            "ticket": api.get(f"{host.path}/ticket", token=host.token)["ticket"],
            "other_games_token": api.create("Ann", "Bob")[0].token,
            "replaced_key": replaced,
            "deleted_key": gone.key,
            "host": host.token,
            "guest": guest.token,
            "departed_token": departed.token,
            "revoked_token": revoked.token,
            "seated_key": ann.key,
            "invited_key": cy.key,
            "departed_key": di.key,
            "unseated_key": account(api, "Flo").key,
        }
        self.holders = {kind: Player(api, host.game_id, token) for kind, token in tokens.items()}
        self.holders |= {"app": apps, "app_as_guest": apps_guest, "app_as_player": chat.at(apps, 1)}
        self.holders["other_app"] = account(api, "Other", "app").at(apps, 0)

    def ask(self, api, method, path, operation, kind, headers=None):
        """The status that this kind of credential gets."""
        holder, content = self.holders[kind], operation.get("requestBody", {}).get("content", {})
        body = content.get("application/json", {}).get("example")
        body = (
            {"/v1/players": {"name": uuid4().hex}, "/v1/games/{game_id}/seats/{seat}": {}}.get(
                path, body
            )
            if body
            else body
        )
        if operation["operationId"] == "join_tournament":
            body = {"name": uuid4().hex}
        if operation["operationId"] == "seek_game":
            body = {"wait": 0, "clock": {"seconds": uuid4().int % 100_000 + 100}}
        if operation["operationId"] == "sign_in":
            body = {"link": ok(self.signed_in.send("POST", "/v1/me/link"))["link"]}
            self.signed_in = account(self.api, "Gus")
        unknown = dict.fromkeys(("name", "key_id", "club_id", "member_id"), "unknown")
        unknown |= dict.fromkeys(("result_id", "pairing"), 99)
        path = path.format(
            game_id=holder.game_id, seat=1, code="AAAA", tournament_id=self.tournament, **unknown
        )
        query = {"name": "Ann"} if path.startswith(("/v1/records", "/v1/history")) else None
        sent = {"Authorization": holder.token and f"Bearer {holder.token}", "X-Seat": holder.seat}
        headers = {name: str(value) for name, value in sent.items() if value is not None} | (
            headers or {}
        )
        if operation["operationId"] in ("stream_my_games", "stream_tournament"):
            with api.http.stream(method, path, headers=headers) as response:
                return response.status_code
        return api.send(method, path, body, params=query, headers=headers).status_code


@pytest.fixture(scope="module")
def scene(shared_server):
    return Scene(shared_server.api)


def statuses(scene, api, method, path, operation):
    name, found = operation["operationId"], {}
    own = Scene(scene.api) if name in (*ONE_WAY, "leave_game", "forget_guest") else scene
    for kind in KINDS:
        found[kind] = own.ask(api, method, path, operation, kind)
        if name in ONE_WAY and found[kind] < 300:
            own = Scene(scene.api)
    return found


@each_operation
def test_a_route_takes_just_the_credentials_that_it_should(scene, api, method, path, operation):
    let_in, known = ACCESS[operation["operationId"]]
    found = statuses(scene, api, method, path, operation)
    assert {kind for kind in KINDS if found[kind] not in (401, 403)} == let_in
    assert {kind for kind in KINDS if found[kind] == 403} == known - let_in


@each_operation
def test_a_closed_service_takes_its_key_or_a_credential_that_it_checks(
    scene, closed_api, method, path, operation
):
    name = operation["operationId"]
    let_in, known = ACCESS[name]
    stranger = partial(scene.ask, closed_api, method, path, operation, "none")
    if path in ("/healthz", "/readyz"):
        assert stranger() == 200
        return
    assert stranger({"X-Api-Key": API_KEY + "!"}) == 401
    assert (stranger({"X-Api-Key": API_KEY}) != 401) == ("none" in let_in)
    if name == "run_batch":
        return  # Each item has a credential of its own, as test_batch.py tests.
    checked = known | (let_in - {"none"} if known else set())
    # The others are let in by the same test, which is tried on all the routes that undo nothing.
    kinds = set(KINDS) - checked if name in (*ONE_WAY, "leave_game", "forget_guest") else KINDS
    for kind in kinds:
        assert (scene.ask(closed_api, method, path, operation, kind) != 401) == (kind in checked), (
            kind
        )


def test_a_ticket_opens_only_its_stream_on_a_closed_service(scene, closed_api):
    path, ticket = scene.holders["ticket"].path, scene.holders["ticket"].token
    assert closed_api.send("GET", f"{path}/stream?ticket={ticket}").is_success
    assert closed_api.send("GET", f"{path}/stream?ticket=nonsense").status_code == 401
    for route in ("events", "board.svg", "board.png", "board.txt"):
        assert closed_api.send("GET", f"{path}/{route}?ticket={ticket}").status_code == 401
    assert closed_api.send("GET", f"/v1/rules?ticket={ticket}").status_code == 401
