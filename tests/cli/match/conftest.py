import pytest

from tests.support.matches import Matches


@pytest.fixture
def matches(tmp_path, api):
    matches = Matches(tmp_path, api.url)
    yield matches
    for process in matches.started:
        if process.poll() is None:
            process.kill()
            process.wait()
