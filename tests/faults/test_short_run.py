import pytest

from tests.faults.run import Plan, run


@pytest.mark.timeout(300)
def test_nothing_is_lost_or_done_twice_through_one_fault_of_each_kind(tmp_path):
    outcome = run(Plan(moves=2000, faults=6, seed=1, tables=32, seconds=150), tmp_path)
    assert outcome.violations == []
    assert list(outcome.faults.values()) == [1] * 6

    # A run that the faults never touched would prove nothing.
    figures = outcome.figures
    assert 0 < figures["moves in batches"] < figures["moves"]
    assert 0 < figures["games of two people"] < figures["games"]
    assert figures["moves"] >= 2000
    for name in ("answers of 503", "changes retried after their commit", "stream reconnections"):
        assert figures[name] > 0, name
