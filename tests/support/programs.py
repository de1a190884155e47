"""Tests that need a program from outside Python, and the commands that the docs show."""

import os
import re
import shutil

import pytest

from .processes import ROOT


def need(*programs):
    """The first program's path. Without them all the test is skipped, or in CI fails."""
    for program in programs:
        if not shutil.which(program):
            (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{program} is not on PATH")
    return shutil.which(programs[0])


def need_from_npm(path):
    """A file in node_modules, on the same terms."""
    if not (found := ROOT / "node_modules" / path).exists():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Run `make node_modules` first")
    return found


def code_blocks(page, language, under=""):
    """The fenced blocks of a page, or of its section with the heading `under`."""
    text = (ROOT / page).read_text("utf-8")
    if under:
        text = text.split(f"## {under}\n")[1].split("\n## ")[0]
    blocks = re.findall(rf"^```{language}\n(.*?)^```$", text, re.MULTILINE | re.DOTALL)
    assert blocks
    return blocks
