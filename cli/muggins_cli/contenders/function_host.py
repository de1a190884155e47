"""The process in which a Python bot runs. Its arguments are its place, its name and two pipes.

It writes `{}` once the bot is loaded. Then it reads `[seed, view]` lines, and answers each with a
move. In place of either it may write a string, which says what went wrong.
"""

import importlib
import importlib.util
import os
import random
import sys
import traceback
from pathlib import Path
from types import ModuleType
from typing import Any

import msgspec

from muggins_client import Bot, PlayerView
from muggins_client._moves import fields_of

_LONGEST_REPORT = 10_000


def _load(where: str, name: str) -> Bot | str:
    is_file = where.endswith(".py")
    # As `python file.py` and `python -m module` would, so that the bot finds its neighbours.
    sys.path.insert(0, str(Path(where).resolve().parent if is_file else Path.cwd()))
    try:
        module = _import_file(where) if is_file else importlib.import_module(where)
    except (Exception, SystemExit) as error:
        return f"can't import {where}: {type(error).__name__}: {error}"
    function: Bot | None = getattr(module, name, None)
    return function if callable(function) else f"{where} has no function named {name}"


def _import_file(path: str) -> ModuleType:
    # Not under the file's own name, which may be that of a module in use, such as random.py.
    spec = importlib.util.spec_from_file_location("muggins_bot", path)
    assert spec is not None
    assert spec.loader is not None
    sys.modules[spec.name] = module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def _answer(bot: Bot, seed: str, view: PlayerView) -> dict[str, Any] | str:
    # Games take their turns in no fixed order, so a bot's own seeding could not make them repeat.
    random.seed(seed)
    try:
        move = bot(view)
    except (Exception, SystemExit) as error:
        # Without this function's own frame.
        frames = traceback.format_list(traceback.extract_tb(error.__traceback__)[1:])
        report = "".join(frames + traceback.format_exception_only(error)).rstrip()
        return f"it crashed:\n{report[-_LONGEST_REPORT:]}"
    try:
        return fields_of(move)
    except ValueError as error:
        return str(error)


def main(where: str, name: str, questions: int, answers: int) -> None:
    decoder = msgspec.json.Decoder(tuple[str, PlayerView])
    for pipe in (questions, answers):
        os.set_inheritable(pipe, False)
    with os.fdopen(questions, "rb") as reader, os.fdopen(answers, "wb") as writer:

        def write(answer: dict[str, Any] | str) -> None:
            if isinstance(answer, str):
                answer = answer.encode(errors="backslashreplace").decode()
            writer.write(msgspec.json.encode(answer) + b"\n")
            writer.flush()

        bot = _load(where, name)
        if isinstance(bot, str):
            write(bot)
            return
        write({})
        for line in reader:
            write(_answer(bot, *decoder.decode(line)))


if __name__ == "__main__":
    _where, _name, *_pipes = sys.argv[1:]
    del sys.argv[1:]
    main(_where, _name, *map(int, _pipes))
