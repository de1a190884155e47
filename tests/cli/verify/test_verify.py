import copy
import json
import subprocess
from itertools import cycle

import pytest
from click.testing import CliRunner

from muggins_cli.main import main
from muggins_engine import DECK, commitment, shuffled_deck
from tests.support.api import ok, play_past_discards, play_until, unique
from tests.support.hosting import account
from tests.support.processes import MUGGINS, environment, wait_for
from tests.upgrades.make_fixture import FIXTURES

BOT = {"bot": "random"}
ANN = {"name": "Ann", "auto": {"cut": False}}


def verify(*arguments, stdin=None):
    return CliRunner().invoke(main, ["verify", *arguments], stdin, env={"MUGGINS_URL": None})


def verify_saved(record, *arguments):
    return verify("-", *arguments, stdin=json.dumps(record))


def saved(player):
    return player.api.get(f"{player.path}/events", token=player.token)


def into_third_deal(players):
    play_until(players, lambda view: view["deal_number"] == 3)
    players[0].move("resign")


@pytest.fixture(scope="module")
def ann(shared_server):
    [player] = shared_server.api.create(ANN, BOT, rules={"target": 61})
    player.move("cut", position=17, entropy="salt, pepper")
    play_until([player])
    return player


@pytest.fixture(scope="module")
def honest(ann):
    return saved(ann)


@pytest.fixture
def record(honest):
    return copy.deepcopy(honest)


def test_names_cannot_reorder_the_findings(record):
    first, second = record["game"]["seats"]
    first["name"], second["name"] = "דנה", "\u2069\u202eBob"
    printed = verify_saved(record).stdout
    assert ": \u200e\u2068דנה\u2069, Bob\n" in printed
    assert "dealt to \u200e\u2068דנה\u2069." in printed


def test_a_fair_game_passes_by_its_url_and_says_what_was_checked(ann, honest):
    game, kinds = honest["game"], [event["type"] for event in honest["events"]]
    options = ["--token", ann.token, "--commitment", game["commitment"].upper()]
    printed = subprocess.check_output(
        [MUGGINS, "verify", ann.api.url + ann.path, *options, "--entropy", "salt, pepper"],
        env=environment(),
        text=True,
    )
    for finding in (
        "ok    It is the commitment that you noted",
        "ok    Your entropy went into every deal",
        f"ok    {kinds.count('cut_for_deal')} cuts for deal",
        f"ok    {game['deal_number']} deals: {kinds.count('starter')} starters, "
        f"{kinds.count('played')} played cards",
        f"ok    {game['deal_number']} hands dealt to Ann",
        "note  Ann is on record as cutting at 17",
        "\nVerified",
    ):
        assert finding in printed


def test_phrases_pass_whether_they_were_heard_or_muted(api):
    ann, bob = players = api.create("Ann", "Bob")
    ann.move("mute")
    bob.move("say", phrase="hello")
    play_past_discards(players)
    ann.move("say", phrase="oops")
    into_third_deal(players)
    bob.move("say", phrase="good_game")
    for player, heard in ((ann, [None, "oops", None]), (bob, ["hello", "oops", "good_game"])):
        record = saved(player)
        assert [x.get("phrase") for x in record["events"] if x["type"] == "said"] == heard
        assert (result := verify_saved(record)).exit_code == 0, result.output


def test_a_game_that_someone_never_came_to_passes_only_with_a_clock(api):
    host = account(api, "Ann").host({}, public=True, clock={"seconds": 1})
    bob = account(api, "Bob").join(host)
    wait_for(lambda: bob.view()["result"])
    record = saved(bob)
    assert record["game"]["result"]["reason"] == "abandoned"
    assert (result := verify_saved(record)).exit_code == 0, result.output
    assert "note  The absence of Ann" in result.stdout
    record["game"]["clock"] = None
    assert verify_saved(record).exit_code == 3


def test_a_spectator_is_told_what_went_unchecked(ann):
    result = verify(ann.game_id, "--url", ann.api.url)
    assert result.exit_code == 0
    assert "note  Add --commitment" in result.stdout
    assert "note  A spectator sees no hand" in result.stdout


@pytest.mark.parametrize(("preset", "bots"), [("family", 1), ("standard", 2), ("classic", 3)])
def test_every_shape_of_deal_passes_and_so_does_its_rematch(api, preset, bots):
    [player] = api.create("Ann", *[BOT] * bots, rules={"preset": preset, "target": 121})
    into_third_deal([player])
    following = player.in_game(player.move("rematch")["game"]["id"])
    play_until([following], lambda view: view["phase"] == "play")
    following.move("resign")
    for each in (player, following):
        result = verify_saved(saved(each))
        assert result.exit_code == 0, result.output


@pytest.mark.parametrize("seats", [2, 3])
def test_counts_that_the_service_finished_pass_whatever_was_claimed_first(api, seats):
    players = api.create(*["Ann", "Bob", "Cy"][:seats], rules={"preset": "classic", "target": 121})
    turns = cycle([(1, True), (0, True), (0, False), (1, True), (99, True), (1, False), (0, True)])
    was_mixed = False
    while (view := play_until(players, lambda view: view["show"]))["result"] is None:
        player, (by_hand, claim_all) = players[view["waiting_on"][0]], next(turns)
        hand = {"cards": view["show"]["cards"], "starter": view["starter"]}
        groups = api.post("/v1/score/hand", hand)["combinations"][:by_hand]
        action = "claim" if view["phase"] == "count" else "muggins"
        for group in groups:
            player.send(action, cards=group["cards"], kind=group["kind"])
        found = player.view()["show"]["points"]
        first = player.move("done", claim_all=claim_all)["events"][0]
        was_mixed |= first["type"] == "scored" and 0 < found < first["points"]
        if was_mixed and view["deal_number"] > 3 and not player.view()["result"]:
            player.move("resign")
    assert was_mixed
    result = verify_saved(saved(players[0]))
    assert result.exit_code == 0, result.output


def test_a_tied_cut_is_followed_to_the_next_deck(api):
    [player] = api.create(ANN, BOT)
    player.move("resign")
    record = saved(player)
    record["game"] |= {"seq": 5, "commitment": commitment("tie")}
    record["game"]["result"]["seed"] = "tie"
    first, second = (shuffled_deck("tie", "", f"cut-{number}") for number in (1, 2))
    alike = next(place for place, card in enumerate(first[1:]) if card[0] == first[0][0])
    cuts = [(1, 0, first[0]), (0, alike, first[alike + 1]), (1, 0, second[0])]
    record["game"]["seats"][0]["cut"], record["game"]["seats"][1]["cut"] = cuts[1][2], second[0]
    cut, finished = record["events"]
    record["events"] = [cut | {"seat": s, "position": p, "cards": [card]} for s, p, card in cuts]
    record["events"].append(finished)
    renumber(record)
    assert "ok    3 cuts for deal" in verify_saved(record).stdout


def find(record, kind, **fields):
    wanted = {"type": kind, **fields}.items()
    return next(event for event in record["events"] if wanted <= event.items())


def renumber(record):
    for seq, event in enumerate(record["events"], 1):
        event["seq"] = record["game"]["seq"] = seq


def assert_fails(record, place, *arguments):
    result = verify_saved(record, *arguments)
    assert result.exit_code == 3, result.output
    assert result.stdout.splitlines()[-1].startswith("FAILED: ")
    assert place in result.stdout.splitlines()[-1]


@pytest.mark.parametrize(
    ("kind", "fields", "place"),
    [
        (
            "cut_for_deal",
            {"seat": 0},
            "before the first deal, event {}: in Ann's cut at position 17",
        ),
        ("dealt", {"deal_number": 2}, "deal 2, event {}: in the deal, `cards` is"),
        ("discarded", {"seat": 0}, "deal 1, event {}: Ann discards"),
        ("starter", {}, "deal 1, event {}: in the starter"),
        ("played", {"seat": 1}, "deal 1, event {}: Random plays"),
        ("shown", {"seat": 1, "source": "hand"}, "deal 1, event {}: in Random's hand"),
        ("shown", {"source": "crib"}, "deal 1, event {}: "),
    ],
)
def test_a_changed_card_fails_at_its_place(record, kind, fields, place):
    event, result = find(record, kind, **fields), record["game"]["result"]
    dealt = shuffled_deck(result["seed"], result["entropy"], "deal-1")[:12]
    event["cards"][0] = next(card for card in DECK if card not in (*dealt, *event["cards"]))
    assert_fails(record, place.format(event["seq"]))


def test_a_card_played_twice_or_from_the_crib_fails(record):
    first, second = [e for e in record["events"] if e["type"] == "played" and e["seat"] == 0][:2]
    second["cards"] = first["cards"]
    assert_fails(record, "already played")
    second["cards"] = find(record, "discarded", seat=0)["cards"][:1]
    assert_fails(record, "already thrown")


def test_a_changed_winner_or_score_fails_with_what_it_should_be(record):
    result, last = record["game"]["result"], record["events"][-1]
    assert f"ok    {last['say']}" in verify_saved(record).stdout
    winner = result["winner"]
    result["winner"] = 1 - winner
    wrong = f"`winner` is {1 - winner}, but should be {winner}."
    assert_fails(record, f"event {last['seq']}: in the result, {wrong}")
    event = find(record, "scored", seat=1, source="hand")
    event["points"] += 2
    wrong = f"`points` is {event['points']}, but should be {event['points'] - 2}."
    assert_fails(record, f"deal 1, event {event['seq']}: in Random's pegging, {wrong}")


def test_a_changed_seed_fails_even_with_a_commitment_to_match(record):
    noted = record["game"]["commitment"]
    record["game"]["result"]["seed"] = "0" * 64
    assert_fails(record, "the seed's SHA-256 is")
    record["game"]["commitment"] = commitment("0" * 64)
    assert_fails(record, f"you noted the commitment {noted}", "--commitment", noted)
    assert_fails(record, ", event ")


def test_entropy_that_was_dropped_cut_short_or_added_to_fails(record):
    assert_fails(record, "your entropy 'sal' is not in", "--entropy", "sal")
    record["game"]["result"]["entropy"] += ",chosen"
    assert_fails(record, "only you could add to it", "--entropy", "salt, pepper")
    record["game"]["result"]["entropy"] = ""
    assert_fails(record, "is not in the game's", "--entropy", "salt, pepper")
    assert_fails(record, "deal 1")


def test_a_moved_cut_fails(record):
    find(record, "cut_for_deal", seat=0)["position"] = 18
    assert_fails(record, "Ann's cut at position 18")
    find(record, "cut_for_deal", seat=1)["position"] = 52
    assert_fails(record, "a bot cuts at 0")


@pytest.mark.parametrize("number", [1, 2])
def test_the_wrong_dealer_fails(record, number):
    event = find(record, "dealt", deal_number=number)
    event["seat"] = 1 - event["seat"]
    assert_fails(record, f"deal {number}, event {event['seq']}: ")


def test_cards_cannot_escape_the_check_under_an_unknown_type(record):
    event = find(record, "played")
    event["type"] = "Played"
    result = verify_saved(record)
    assert result.exit_code == 4
    assert f"event {event['seq']} has cards, and an unknown type 'Played'" in result.stdout


def test_an_unknown_type_is_passed_over_unless_it_has_points(record):
    news = {"type": "waved", "seat": 0, "at": record["events"][0]["at"], "say": "Ann waves."}
    record["events"].insert(8, news)
    renumber(record)
    assert verify_saved(record).exit_code == 0
    news["points"] = 2
    assert verify_saved(record).exit_code == 4


def test_a_skipped_deck_fails(record):
    find(record, "dealt", deal_number=2)["deal_number"] = 3
    assert_fails(record, "`deal_number` is 3, but should be 2")


@pytest.mark.parametrize(
    ("kind", "place"),
    [
        ("cut_for_deal", "cut"),
        ("starter", "to cut the starter"),
        ("played", "to play or say go"),
        ("shown", "shows a hand"),
        ("finished", "no event finishes it"),
    ],
)
def test_a_removed_event_fails_even_if_the_rest_are_renumbered(record, kind, place):
    event = [each for each in record["events"] if each["type"] == kind][kind == "cut_for_deal"]
    record["events"].remove(event)
    assert_fails(record, "are here" if kind == "finished" else f"event {event['seq']} is missing")
    renumber(record)
    assert_fails(record, place)


def test_a_first_game_with_no_cut_for_deal_fails(record):
    record["events"] = [event for event in record["events"] if event["type"] != "cut_for_deal"]
    renumber(record)
    assert_fails(record, "nobody cut for deal")
    record["game"]["result"]["entropy"] = ""
    assert_fails(record, "deals, but it is for Ann and Random to cut for deal")


def test_a_chosen_dealer_an_alternate_rematch_and_a_scored_concession_pass(api):
    rules = {"next_dealer": "alternate", "concession": "scored"}
    [player] = api.create("Ann", BOT, first_dealer=1, rules=rules)
    play_until([player], lambda view: view["deal_number"] == 2)
    assert player.move("resign")["game"]["result"]["games_won"] > 1
    following = player.in_game(player.move("rematch")["game"]["id"])
    following.move("resign")
    for each, why in ((player, "choosing Random to deal first"), (following, "alternates")):
        record = saved(each)
        result = verify_saved(record)
        assert (result.exit_code, why in result.stdout) == (0, True), result.output
        record["game"]["first_dealer"] ^= 1
        assert_fails(record, "deals, but it should be: ")


def test_a_game_whose_seats_changed_hands_passes(api):
    bob = unique("Bob")
    key = api.register(bob)
    ann, _ = api.create(ANN, {"invite": bob}, "Cy", on_leave="random")
    api.post(f"{ann.path}/decline", {"reason": "Busy"}, token=key)
    ok(api.send("PUT", f"{ann.path}/seats/2", {}, token=ann.token))
    ok(api.send("PUT", f"{ann.path}/seats/2", BOT, token=ann.token))
    di = api.join(ann.view()["code"], "Di", auto={"cut": False})
    ann.move("cut", entropy="salt")
    di.move("cut", position=9, entropy="pepper")
    di.move("leave")
    into_third_deal([ann])
    record = saved(ann)
    result = verify_saved(record, "--entropy", "salt")
    assert result.exit_code == 0, result.output
    assert "Di is on record as cutting at 9" in result.stdout
    assert "Random 2 is on record as taking over from Di" in result.stdout
    record["events"].remove(find(record, "left"))
    renumber(record)
    assert_fails(record, "nobody gave it up")


@pytest.mark.parametrize("ending", ["called off", "taken back", "never sat down to"])
def test_a_game_that_went_on_without_someone_passes(local, ending):
    ann, bob = local.api.create(ANN, "Bob", away_seconds=2)
    play_until([ann], lambda view: view["phase"] == "discard")
    local.let_pass(2)
    if ending == "taken back":
        ann.move("replace_away")
        bob.move("return")
        ann.move("resign")
    else:
        ann.move("call_off")
        bob.move("return")
        bob.move("offer_rematch")
    if ending == "never sat down to":
        ann = ann.in_game(ann.move("rematch")["game"]["id"])
        bob.in_game(ann.game_id).move("leave")
    result = verify_saved(saved(ann))
    assert result.exit_code == 0, result.output


def test_games_that_the_clock_ends_or_plays_pass(api):
    forfeit, auto = {"seconds": 1}, {"seconds": 1, "on_timeout": "autoplay"}
    games = {
        "timeout": api.create("Ann", "Bob", "Cy", clock=forfeit, rules={"concession": "scored"}),
        "abandoned": api.create(ANN, BOT, clock=forfeit),
        "unfilled": api.create("Ann", {}, {}, clock={"join_seconds": 1}),
        "resigned": api.create("Ann", BOT, clock=auto),
    }
    late = games["resigned"][0]
    wait_for(lambda: any(event["type"] == "timed_out" for event in late.events()))
    late.move("resign")
    for reason, (player, *_) in games.items():
        result = wait_for(lambda player=player: player.view()["result"])
        assert result["reason"] == reason.replace("unfilled", "abandoned")
        checked = verify_saved(saved(player))
        assert checked.exit_code == 0, checked.output
    record = saved(games["timeout"][0])
    record["game"]["result"]["reason"] = "resigned"
    assert_fails(record, "`reason` is resigned, but should be timeout")
    record["game"]["clock"] = None
    assert_fails(record, "is out of time, but the game has no clock")


def test_games_that_end_by_leaving_declining_or_erasure_pass(api):
    bob = unique("Bob")
    key = api.register(bob)
    [declined] = api.create("Ann", {"invite": bob})
    api.post(f"{declined.path}/decline", {}, token=key)
    called_off, _ = api.create("Ann", "Cy", {})
    called_off.move("leave")
    left, cy, di = api.create("Ann", "Cy", "Di")
    cy.move("leave")
    di.move("leave")
    [erased] = api.create("Ann", {})
    play_past_discards([erased, api.join(erased.view()["code"], bob, token=key)])
    erased.move("resign")
    ok(api.send("DELETE", "/v1/me", token=key))
    for player in (declined, called_off, left, erased):
        result = verify(api.url + player.path)
        assert result.exit_code == 0, result.output
    assert "Deleted player wins by resignation" in result.stdout
    record = saved(left)
    record["game"]["result"]["by"] = [0]
    assert_fails(record, "`by` is 0, but should be 1")


def test_a_resignation_cannot_be_put_on_a_house_bot(api):
    [player] = api.create("Ann", BOT)
    player.move("resign")
    record = saved(player)
    assert "note  The resignation of Ann is taken from the record" in verify_saved(record).stdout
    record["game"]["result"] |= {"winner": 0, "by": [1]}
    record["game"]["sides"].reverse()
    assert_fails(record, "`winner` is 0, but should be 1")


@pytest.mark.parametrize("path", sorted(FIXTURES.glob("*.json")), ids=lambda path: path.stem)
def test_the_finished_games_in_each_stored_release_pass(path):
    records = [
        answer["body"]
        for answer in json.loads(path.read_text("utf-8"))["answers"]
        if "/events" in answer["path"] and answer["body"]["game"]["result"]
    ]
    assert records
    for record in records:
        result = verify_saved(record)
        assert result.exit_code == 0, result.output


def test_a_head_start_is_not_verified_by_denying_that_it_was_practice(api):
    [player] = api.create("Ann", BOT, setup={"scores": [30, 0]})
    player.move("resign")
    record = saved(player)
    record["game"]["practice"] = False
    assert_fails(record, "`scores` is 30 0, but should be 0 0")


def test_unfinished_and_practice_games_and_partial_records_are_not_checked(api, record):
    [unfinished] = api.create("Ann", BOT)
    [practice] = api.create("Ann", BOT, setup={"seed": "mine"})
    practice.move("resign")
    del record["events"][:5]
    for result, reason in (
        (verify(api.url + unfinished.path), "not finished"),
        (verify(api.url + practice.path + "/events?after=3"), "a practice game"),
        (verify_saved(record), "after=0"),
    ):
        assert result.exit_code == 4
        assert reason in result.stdout


def saved_as(record, path, encoding, newline):
    record["game"]["seats"][0]["name"] = "Zoë"
    text = "\n" + json.dumps(record, indent=2, ensure_ascii=False)
    path.write_text(text, encoding, newline=newline)
    return verify(str(path)), verify("-", stdin=path.read_bytes())


@pytest.mark.parametrize(("encoding", "newline"), [("utf-8", "\r"), ("utf-8-sig", "\r\n")])
def test_utf_8_is_read_with_any_mark_and_line_ends(record, tmp_path, encoding, newline):
    for result in saved_as(record, tmp_path / "game.json", encoding, newline):
        assert (result.exit_code, "hands dealt to Zoë" in result.stdout) == (0, True)


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252"])
def test_another_encoding_is_refused_with_how_to_save_the_file(record, tmp_path, encoding):
    for result in saved_as(record, tmp_path / "game.json", encoding, "\r\n"):
        assert (result.exit_code, "save it with the encoding UTF-8" in result.stderr) == (2, True)


def test_a_record_can_neither_drive_the_terminal_nor_forge_a_verdict(record):
    record["game"]["seats"][0]["name"] = "\x1b]0;title\x07\nVerified"
    record["game"]["commitment"] = "\nVerified"
    printed = verify_saved(record).stdout
    assert "\x1b" not in printed
    assert "\nVerified" not in printed


def test_what_is_not_a_game_is_explained(ann, honest, tmp_path):
    refusal = ann.api.send("GET", "/v1/games/nothing/events").text
    for result, status, message in (
        (verify("-", stdin=""), 2, "it is empty"),
        (verify("-", stdin="{html}"), 2, "JSON is malformed"),
        (verify("-", stdin="<html>"), 2, "standard input:1: '<html>' needs a label"),
        (verify("-", stdin=refusal), 2, "the service's refusal"),
        (verify_saved(honest["game"]), 2, "not a game with its events"),
        (verify(str(tmp_path / "none.json")), 2, "No such file"),
        (verify(ann.game_id), 2, "add --url"),
        (verify(ann.api.url), 2, "a game's URL looks like"),
        (verify_saved(honest, "--commitment", "abc"), 2, "64 hexadecimal digits"),
        (verify_saved(honest, "--token", ann.token), 2, "--token is for a service"),
        (verify("nothing", "--url", ann.api.url), 1, "not_found"),
    ):
        assert (result.exit_code, result.stdout) == (status, "")
        assert message in result.stderr


def test_an_api_key_that_cannot_be_sent_is_named_and_not_shown(ann, monkeypatch):
    monkeypatch.setenv("MUGGINS_API_KEY", "clé secrète")
    result = verify(ann.game_id, "--url", ann.api.url)
    assert result.exit_code == 2
    assert "MUGGINS_API_KEY" in result.stderr
    assert "secr" not in result.stderr
