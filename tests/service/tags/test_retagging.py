from tests.support.api import ok, problem
from tests.support.hosting import account


def test_a_host_changes_the_tag_or_the_metadata_and_the_lists_follow(api):
    chat = account(api, "Chat", "app")
    host, ann, _ = chat.run("Ann", "Bob", tag="old", metadata={"a": 1})
    before = ann.move("resign")["game"]
    assert ok(host.request("PATCH", body={"tag": "new"}))["events"] == []
    assert (chat.games(tag="old"), chat.games(tag="new")) == ([], [host.game_id])
    assert ann.view() == {**before, "tag": "new"}
    ok(host.request("PATCH", body={"metadata": {"b": 2}}))
    assert host.move("rematch")["game"]["metadata"] == {"b": 2}


def test_only_the_host_may_and_a_late_repeat_undoes_nothing(api):
    ann, bob = api.create("Ann", "Bob")
    assert problem(bob.request("PATCH", body={"tag": "mine"})) == (403, "host_only")
    for key, tag in (("1", "first"), ("2", "second"), ("1", "first")):
        ok(ann.request("PATCH", body={"tag": tag}, key=key))
    assert bob.view()["tag"] == "second"


def test_a_game_takes_only_so_many_changes(api, local_client, monkeypatch):
    monkeypatch.setattr("muggins_service.tags.retagging.MAX_TAG_CHANGES", 2)
    ann, _ = api.create("Ann", "Bob")
    headers = {"Authorization": f"Bearer {ann.token}"}
    assert [
        local_client.patch(ann.path, json={}, headers=headers).status_code for _ in range(3)
    ] == [200, 200, 409]
