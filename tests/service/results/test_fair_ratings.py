"""What accounts in league can and can't gain, and each rated game's Skill."""

import pytest

from muggins_service.moderation.accounts import listed
from muggins_service.results import skill
from muggins_service.settings import DAY_SECONDS
from tests.support.hosting import account, concede, concede_after_a_show
from tests.support.tournaments import create


def rating(who):
    return who.get("/v1/me")["rating"]


def test_a_throwaway_that_concedes_before_the_show_pays_and_gives_nothing(local):
    ann = account(local.api, "Ann")
    for _ in range(3):
        concede(ann.challenge(throwaway := account(local.api, "Bob"), rated=True))
        assert rating(throwaway)["value"] == pytest.approx(1478, abs=1)
    assert rating(ann) == {"value": 1500, "deviation": 100, "games": 3, "provisional": True}


def test_the_same_opponent_is_worth_less_and_less_within_a_day_and_a_house_bot_is_not(local):
    local.stay_down(DAY_SECONDS - local.now / 1000 % DAY_SECONDS + 1)
    ann, bob = account(local.api, "Ann"), account(local.api, "Bob")
    for wait in (0, 1, 1, DAY_SECONDS):
        local.stay_down(wait)
        concede_after_a_show(ann.challenge(bob, rated=True))
    gains, losses = (
        [x["rating_change"] for x in y.get("/v1/history")["items"]] for y in (ann, bob)
    )
    assert gains[::-1] == pytest.approx([22, 13.5, 8.7, 16.5], abs=1)
    assert losses == [-each for each in gains]
    for _ in range(3):
        ann.host({"bot": "club"}, rated=True).move("resign")
    assert max(row["rating_change"] for row in ann.get("/v1/history")["items"][:3]) < -20


def test_a_win_that_a_guest_hands_over_is_in_the_record_but_not_the_public_standings(local):
    api, ann, bob = local.api, account(local.api, "Ann"), account(local.api, "Bob")
    concede(api.create(ann.name, "Dummy", token=ann.key))
    concede([host := ann.host({}), account(api, "Dummy", "visitor").join(host)])
    organiser, *_ = create(api, ann.name, {"bot": "club"}, token=ann.key, start=True)
    organiser.post("withdraw", {"entrant": 1})
    assert (ann.get("/v1/records")["wins"], api.get("/v1/standings")["items"]) == (3, [])
    concede(api.create(ann.name, "Dummy", token=ann.key), loser=0)
    concede(ann.challenge(bob))
    assert [(x["wins"], x["losses"]) for x in api.get("/v1/standings")["items"]] == [(1, 1), (0, 1)]


def test_each_rated_games_skill_is_stored_with_its_trend_and_accounts_sort_by_it(local):
    ann, bob, skills = account(local.api, "Ann"), account(local.api, "Bob"), []
    for _ in range(5):
        local.stay_down(1)
        concede_after_a_show(players := ann.challenge(bob, rated=True))
        skills.append([x["skill"] for x in local.api.get(f"{players[0].path}/analysis")["seats"]])
    local.stay_down(1)
    concede(ann.challenge(bob, rated=True))
    local.poll()
    (pool,) = local.api.get(f"/v1/players/{ann.name}")["ratings"]
    own = [each[0] for each in skills]
    assert [point["skill"] for point in pool["history"]] == [*own, None]
    trend = [sum(own[:n]) / len(own[:n]) for n in range(1, 7)]
    assert [point["skill_trend"] for point in pool["history"]] == pytest.approx(trend, abs=0.051)
    assert pool["skill"] == pytest.approx(trend[-1], abs=0.051)
    account(local.api, "Cy")
    means = sorted((sum(each) / 5 for each in zip(*skills, strict=True)), reverse=True)
    assert [each.skill for each in listed(local.service, by_skill=True)] == pytest.approx(means)


def test_a_game_is_analysed_once_whatever_is_said_after_it(local, monkeypatch):
    players = account(local.api, "Ann").challenge(account(local.api, "Bob"), rated=True)
    concede_after_a_show(players)
    local.poll()
    analysed = []
    monkeypatch.setattr(skill, "analyse", lambda *game: analysed.append(game) or ())
    players[0].move("say", phrase="good_game")
    local.poll()
    assert analysed == []
