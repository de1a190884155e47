"""`muggins decisions`."""

import csv
import re
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import IO

import click

from muggins_engine import Transcript, read_transcript, write_transcript

from .statuses import INTERRUPTED
from .terminal import counted, one_line
from .text_files import is_json, lines_of, peeked, unreadable
from .transcripts import transcripts_in

# NumPy knows no quoting and takes # for a comment, and some spreadsheets split at a semicolon.
_SPLITS_A_CELL = re.compile('[,;"#]')
_STARTS_A_FORMULA = ("=", "+", "-", "@")


@click.command()
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
@click.option(
    "--out",
    type=click.Path(dir_okay=False, allow_dash=True, path_type=Path),
    default="-",
    help="A new CSV file.  [default: standard output]",
)
def decisions(files: Sequence[str], out: Path) -> None:
    """Write training data: a row of CSV for each discard and card that was chosen.

    A row has what the seat could see, its legal moves with the expert's value for each, the one
    chosen, and the outcome. Each FILE is what `muggins match --out` wrote, or transcripts, or - for
    standard input. No service is needed.
    """
    from muggins_strategy.training_rows import COLUMNS, rows_of

    games = rows = 0
    try:
        with _created(out) as file:
            writer = csv.DictWriter(file, ("game", *COLUMNS), lineterminator="\n")
            writer.writeheader()
            for game in (game for source in files for game in _games_in(source)):
                games += 1
                for row in rows_of(game._replace(names=tuple(map(_as_cell, game.names)))):
                    writer.writerow({"game": games, **row})
                    rows += 1
    except KeyboardInterrupt:
        raise SystemExit(INTERRUPTED) from None
    why = "" if rows else " A decision needs the rank of every card that its seat could see."
    click.echo(f"{counted(rows, 'decision')} from {counted(games, 'game')}.{why}", err=True)


@contextmanager
def _created(out: Path) -> Iterator[IO[str]]:
    """A file is left only if it is whole."""
    if str(out) == "-":
        with click.open_file("-", "w", encoding="utf-8") as stdout:
            yield stdout
            stdout.flush()
        return
    try:
        file = out.open("x", encoding="utf-8", newline="")
    except OSError as error:
        why = "it exists; remove it, or choose another name"
        why = why if isinstance(error, FileExistsError) else str(error.strerror)
        raise click.UsageError(f"can't write {out}: {why}") from None
    try:
        with file:
            yield file
    except BaseException as error:
        out.unlink(missing_ok=True)
        if isinstance(error, OSError):
            raise click.ClickException(f"can't write {out}: {error.strerror}") from None
        raise


def _games_in(source: str) -> Iterator[Transcript]:
    from .verify.findings import Mismatch, Uncheckable
    from .verify.matches import checked_games

    with closing(lines_of(source)) as unread:
        first, lines = peeked(unread)
        if not is_json(first):
            yield from transcripts_in(source, lines)
            return
        try:
            for finished, game, log in checked_games(enumerate(lines, 1)):
                transcript = read_transcript(write_transcript(game, log, "AB"))
                yield transcript._replace(names=finished.bots or transcript.names)
        except (Mismatch, Uncheckable, click.UsageError) as fault:
            raise unreadable(source, fault) from None


def _as_cell(name: str) -> str:
    """A spreadsheet would run a name such as "=1+1". An apostrophe makes it text."""
    text = one_line(_SPLITS_A_CELL.sub(" ", name))
    is_formula = unicodedata.normalize("NFKC", text).startswith(_STARTS_A_FORMULA)
    return "'" * is_formula + text
