import json
import subprocess

from tests.support.programs import code_blocks, need


def test_the_curl_game_is_played_to_its_result(api):
    bash = need("bash", "curl", "jq")
    script = "\n".join(code_blocks("README.md", "sh", under="A game with curl"))
    played = subprocess.run(
        [bash, "-euo", "pipefail", "-c", script.replace("http://127.0.0.1:8000", api.url)],
        capture_output=True,
        text=True,
    )
    assert played.returncode == 0, played.stderr
    commentary, _, result = played.stdout.rpartition("\n{\n")
    assert " wins, 121 to " in commentary.splitlines()[-1]
    assert json.loads("{" + result)["reason"] == "target"
