"""Join codes against someone who hoards or guesses them, and for those who do neither."""

from functools import partial

from muggins_service.games.codes import new_code
from muggins_service.games.limits import JOINS, MAX_WAITING_GAMES, NEW_GAMES
from tests.support import keys
from tests.support.api import at_once, problem

WAITING = {"seats": [{"name": "Ann"}, {}]}
LIMITED = (429, "rate_limited")


def join(api, code, name="Bob"):
    return api.send("POST", "/v1/join", {"code": code, "name": name})


def codes_of(api, games, **options):
    return [api.post("/v1/games", WAITING | options)["game"]["code"] for _ in range(games)]


def wrong_codes(with_limits, count):
    """They could be codes, but are not."""
    codes = set()
    while len(codes) < count:
        code = new_code()
        if not with_limits.redis.client.exists(keys.code(code), keys.rate(f"closed:{code}")):
            codes.add(code)
    return codes


def counter(limit, api):
    return keys.rate(limit.rate.key_for(limit.name, api.address))


def test_an_address_can_have_only_so_many_games_waiting(with_limits):
    api, hosts = with_limits.newcomer(), []
    for _ in range(MAX_WAITING_GAMES):
        with_limits.redis.client.delete(counter(NEW_GAMES, api))
        hosts += api.create("Ann", {})
    refused = api.send("POST", "/v1/games", WAITING)
    assert problem(refused) == LIMITED
    assert "200 games waiting" in refused.json()["detail"]
    assert api.create("Ann", "Bob")
    assert codes_of(with_limits.newcomer(), 1)

    with_limits.newcomer().join(hosts[0].view()["code"], "Bob")
    hosts[1].move("resign")
    assert codes_of(api, 2)
    assert problem(hosts[1].send("rematch")) == LIMITED


def test_those_who_lose_the_race_for_a_seat_have_guessed_nothing(with_limits):
    school = with_limits.newcomer()
    (code,) = codes_of(with_limits.operator, 1, public=True)
    answers = at_once(*(partial(join, school, code, f"Pupil {number}") for number in range(25)))
    assert sorted(each.status_code for each in answers) == [200] + [404] * 24
    assert [problem(join(school, code))[0] for _ in range(25)] == [404] * 25
    assert join(school, *codes_of(with_limits.operator, 1)).status_code == 200


def test_a_class_with_its_share_of_slips_all_get_in(with_limits):
    school, codes = with_limits.newcomer(), codes_of(with_limits.operator, 35)
    slips = wrong_codes(with_limits, 13)
    on_the_board = slips.pop()
    for slip in [on_the_board] * 3 + ["AAAA", "OOPS"] + [slips.pop() for _ in range(5)]:
        assert problem(join(school, slip)) == (404, "code_not_found")
    for number, code in enumerate(codes):
        if number % 5 == 4:
            assert problem(join(school, slips.pop())) == (404, "code_not_found")
        assert problem(join(school, code, "Ann")) == (409, "name_taken")
        assert join(school, code).status_code == 200


def test_a_guesser_who_hits_one_code_in_four_is_stopped_after_four(with_limits):
    guesser, codes = with_limits.newcomer(), codes_of(with_limits.operator, 7)
    misses, known, statuses = wrong_codes(with_limits, 18), codes.pop(), []
    for code in codes:
        for _ in range(3):
            assert problem(join(guesser, misses.pop())) == (404, "code_not_found")
            join(guesser, known, "Ann")  # This takes no seat, so it makes up for nothing.
        statuses.append(join(guesser, code).status_code)
    assert statuses == [200] * 4 + [429] * 2
    # A public game's code is no secret.
    assert join(guesser, *codes_of(with_limits.operator, 1, public=True)).status_code == 200


def test_joins_to_private_games_are_limited_unless_they_are_the_addresss_own(with_limits):
    api = with_limits.newcomer()
    with_limits.redis.client.set(counter(JOINS, api), JOINS.rate.amount - 1, ex=60)
    first, second = codes_of(with_limits.operator, 2)
    assert join(api, first).status_code == 200
    assert problem(join(api, second)) == LIMITED
    assert join(api, *codes_of(api, 1)).status_code == 200
