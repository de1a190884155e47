import json
import re
from dataclasses import fields

from muggins_service.settings import Settings
from tests.support.processes import ROOT
from tests.support.programs import code_blocks


def test_the_api_guides_games_can_be_created(api):
    for block in code_blocks("docs/api.md", "json", under="Starting a game"):
        assert api.send("POST", "/v1/games", json.loads(block)).status_code == 201


def test_the_table_of_settings_has_every_setting_and_no_other():
    page = (ROOT / "docs" / "operations.md").read_text("utf-8")
    listed = re.findall(r"^\| `MUGGINS_(\w+)`", page, re.MULTILINE)
    assert listed == [setting.name.upper() for setting in fields(Settings)]


def test_links_between_pages_lead_somewhere():
    for page in (ROOT / "README.md", *ROOT.glob("docs/**/*.md")):
        for path, heading in re.findall(
            r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")
        ):
            target = page.parent / path if path else page
            assert target.exists(), f"{page.name}: {path}"
            if heading:
                titles = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
                slugs = [re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in titles]
                assert heading in slugs, f"{page.name}: {path}#{heading}"
