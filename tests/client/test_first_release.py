"""Programs that were written for the first release's client, and that release's answers."""

import msgspec
import pytest

import muggins_client
from muggins_client import GameResult, PlayerView, Preset, Update

_RULES = "preset deal target crib_flush muggins lurch next_dealer"
_RESULT = "winner reason scores kind games_won seed entropy"
_VIEW = """id seq phase code practice public recorded club clock rules seats sides deal_number
    dealer starter crib_size count pile show waiting_on you deadline expires_at commitment result
    rematch_id"""
# The classes that have gained fields, and those that they had, in order.
FIELDS = {
    "Rules": _RULES,
    "Preset": f"{_RULES} auto",
    "Result": _RESULT,
    "GameResult": f"{_RESULT} sides",
    "View": _VIEW,
    "PlayerView": _VIEW,
    "Combination": "kind cards points say",
    "HandScore": "points combinations say",
    "PlayScore": "points combinations say count",
    "Choice": "action cards value reason hand crib pegging win_chance",
    "Clock": "seconds on_timeout",
    "Seat": "name bot verified side cut cards_left played said_go",
    "Side": "score back_peg series",
    "Event": "seq type at say seat cards count source combinations points score deal_number "
    "position game_id",
}


@pytest.mark.parametrize("name", FIELDS)
def test_fields_keep_their_positions_and_new_ones_may_be_left_out(name):
    kind, fields = getattr(muggins_client, name), FIELDS[name].split()
    made = kind(*fields)
    assert [getattr(made, field) for field in fields] == fields
    assert list(kind.__match_args__[: len(fields)]) == fields


def as_first_released(name, answer):
    return {field: answer[field] for field in FIELDS[name].split()}


def test_the_first_releases_answers_are_read(api):
    ann, _ = api.create("Ann", "Bob")
    ann.move("resign")
    view = as_first_released("View", ann.view())
    view |= {
        "rules": as_first_released("Rules", view["rules"]),
        "result": as_first_released("Result", view["result"]),
        "seats": [as_first_released("Seat", each) for each in view["seats"]],
        "sides": [as_first_released("Side", each) for each in view["sides"]],
    }
    read = msgspec.convert(view, PlayerView)
    assert (read.allow.hints, read.rules.concession, read.created_at) == (True, "plain", None)
    result = as_first_released("GameResult", api.get(f"{ann.path}/result"))
    assert msgspec.convert(result, GameResult).by == ()
    preset = as_first_released("Preset", api.get("/v1/rules")["presets"][0])
    assert msgspec.convert(preset, Preset).concession == "plain"


def test_a_view_still_has_a_hash_and_turns_back_into_its_json(api):
    ann, _ = api.create("Ann", "Bob", metadata={"rooms": [1]})
    answer = api.get(f"{ann.path}/events", token=ann.token)
    first, second = (msgspec.convert(answer, Update).game for _ in range(2))
    assert len({first, second}) == 1
    times = dict.fromkeys(("created_at", "expires_at"))
    assert msgspec.json.decode(msgspec.json.encode(first)) | times == answer["game"] | times
