"""Every route against every kind of credential."""

from uuid import uuid4

import pytest

from tests.support.api import problem
from tests.support.processes import Server
from tests.support.spec import OPERATIONS

API_KEY = "an-operators-key-of-some-length"
KINDS = (
    *("none", "nonsense", "host", "guest", "ticket", "other_games_token"),
    *("seated_key", "unseated_key", "replaced_key"),
)
SEATED = {"host", "guest", "seated_key"}
KEYS = {"seated_key", "unseated_key"}
# Which kinds each operation takes. Any other gets 401.
ACCEPTED = {
    **dict.fromkeys(
        (
            *("cut_deck", "discard_cards", "play_card", "say_go", "claim_points", "call_muggins"),
            *("end_count", "resign_game", "change_seat", "start_rematch", "get_ticket", "get_hint"),
        ),
        SEATED,
    ),
    **dict.fromkeys(
        ("get_game", "get_events", "stream_events", "get_result", "get_board", "get_analysis"),
        SEATED | {"none"},
    ),
    **dict.fromkeys(("create_game", "join_game"), KEYS | {"none"}),
    **dict.fromkeys(("rotate_key", "list_my_games"), KEYS),
    # These look at no credential.
    **dict.fromkeys(
        (
            *("list_lobby", "run_batch", "register_player", "get_record", "advise_discard"),
            *("advise_play", "score_hand", "score_play", "list_rules", "list_bots"),
            *("check_alive", "check_ready", "get_metrics"),
        ),
        frozenset(KINDS),
    ),
}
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


def credentials_for_a_game(api):
    """The game has ended and been rematched, so that its stream closes at once."""
    name = uuid4().hex
    replaced = api.post("/v1/players", {"name": name})["key"]
    key = api.post("/v1/me/key", token=replaced)["key"]
    host, guest = api.create(name, "Bob", token=key)
    host.move("resign")
    host.move("rematch")
    return host.game_id, {
        "none": None,
        "nonsense": "mgt_nonsense",
        "host": host.token,
        "guest": guest.token,
        "ticket": api.get(f"{host.path}/ticket", token=host.token)["ticket"],
        "other_games_token": api.create(name, "Bob")[0].token,
        "seated_key": key,
        "unseated_key": api.post("/v1/players", {"name": uuid4().hex})["key"],
        "replaced_key": replaced,
    }


def ask(api, method, path, operation, game_id, token, headers=()):
    body = operation.get("requestBody", {}).get("content", {}).get("application/json", {})
    path = path.format(game_id=game_id)
    query = {"name": "Ann"} if path == "/v1/records" else None
    example = body.get("example")
    if path == "/v1/players":
        example = {"name": uuid4().hex}
    return api.send(method, path, example, token=token, params=query, headers=headers)


@each_operation
def test_a_route_takes_just_the_credentials_that_it_should(api, method, path, operation):
    game_id, credentials = credentials_for_a_game(api)
    statuses = {
        kind: ask(api, method, path, operation, game_id, token).status_code
        for kind, token in credentials.items()
    }
    accepted = {kind for kind, status in statuses.items() if status != 401}
    assert accepted == ACCEPTED[operation["operationId"]]
    assert [kind for kind, status in statuses.items() if status == 403] == (
        ["guest"] if operation["operationId"] == "start_rematch" else []
    )


@each_operation
def test_a_closed_service_takes_its_key_or_a_credential_that_it_checks(
    api, closed_api, method, path, operation
):
    game_id, credentials = credentials_for_a_game(api)
    request, usual = (
        (closed_api, method, path, operation, game_id),
        ACCEPTED[operation["operationId"]],
    )
    if path in ("/healthz", "/readyz"):
        assert ask(*request, None).is_success
        return
    assert problem(ask(*request, None, {"X-Api-Key": API_KEY + "!"})) == (401, "unauthorized")
    assert (ask(*request, None, {"X-Api-Key": API_KEY}).status_code != 401) == ("none" in usual)
    if path == "/v1/batch":
        return  # Each item has a credential of its own, as test_batch.py tests.
    accepted = {
        kind for kind, token in credentials.items() if ask(*request, token).status_code != 401
    }
    assert accepted == (set() if usual == set(KINDS) else usual - {"none"})


def test_a_ticket_opens_only_its_stream_on_a_closed_service(api, closed_api):
    game_id, credentials = credentials_for_a_game(api)
    path, ticket = f"/v1/games/{game_id}", credentials["ticket"]
    assert closed_api.send("GET", f"{path}/stream?ticket={ticket}").is_success
    assert closed_api.send("GET", f"{path}/stream?ticket=nonsense").status_code == 401
    assert closed_api.send("GET", f"{path}/events?ticket={ticket}").status_code == 422
    assert closed_api.send("GET", f"/v1/rules?ticket={ticket}").status_code == 401
