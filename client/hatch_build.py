"""Adds the engine to the client's build. A symlink would not survive a checkout on Windows."""

from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

_ENGINE = "muggins_engine"


class AddEngine(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        client = Path(self.root).resolve()
        if (client / _ENGINE / "__init__.py").is_file():
            return  # An sdist has its own copy.
        engine = client.parent / "engine" / _ENGINE
        if not engine.is_dir():
            raise FileNotFoundError(f"{engine} is missing: keep engine/ beside client/")
        # In an editable install, a copy would hide the checkout's.
        if version != "editable":
            build_data["force_include"][str(engine)] = _ENGINE
