"""`muggins verify`."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice

import click

from ..options import check_text, check_token, url_option
from ..statuses import CANNOT_BE_CHECKED, DOES_NOT_MATCH, INTERRUPTED
from ..terminal import Terminal
from ..transcripts import title_of
from .findings import Finding, Mismatch, Uncheckable


@click.command()
@click.argument("game", callback=check_text)
@url_option(help="The service, when GAME is an id.")
@click.option(
    "--token", callback=check_token, help="Your seat's, to check the hands you were dealt too."
)
@click.option("--commitment", metavar="SHA256", help="The commitment that you noted before play.")
@click.option(
    "--entropy", metavar="TEXT", callback=check_text, help="What you sent with your cut for deal."
)
def verify(
    game: str, url: str | None, token: str | None, commitment: str | None, entropy: str | None
) -> None:
    """Check that a finished game was dealt fairly and scored rightly.

    Checks the published seed against the commitment, plays the game's moves again from that seed,
    and compares each card, each score and the result.

    \b
    GAME is one of:
      http://127.0.0.1:8000/v1/games/ID   the game's URL
      ID                                  its id, with --url
      game.json                           a saved answer of GET /v1/games/ID/events
      game.txt                            a transcript, of one game or many
      games.jsonl                         all that `muggins match --out` wrote
      -                                   any of those, on standard input

    Exits with 0 if all matches, 1 if the service fails or has no such game, 2 for a mistake in the
    command or an unreadable file, 3 if something does not match, 4 if the game can't be checked
    in full (it is unfinished, for practice or from a real board), and 130 if interrupted.
    """
    if commitment is not None:
        commitment = commitment.strip().lower()
        if not re.fullmatch("[0-9a-f]{64}", commitment):
            raise click.BadParameter("must be 64 hexadecimal digits", param_hint="--commitment")
    terminal = Terminal()
    statuses = Counter[int]()
    try:
        for title, findings in _audits(game, url, token, commitment, entropy):
            if title:
                terminal.paragraph(title)
            statuses[_report(terminal, findings)] += 1
    except KeyboardInterrupt:
        raise SystemExit(INTERRUPTED) from None
    if statuses.total() > 1:
        partly, failed = statuses[CANNOT_BE_CHECKED], statuses[DOES_NOT_MATCH]
        tally = f"{statuses[0]:,} verified, {partly:,} checked in part, {failed:,} failed"
        terminal.paragraph(f"Of {statuses.total():,} games: {tally}.", bold=True)
    raise SystemExit(DOES_NOT_MATCH if DOES_NOT_MATCH in statuses else max(statuses))


def _audits(
    source: str, url: str | None, token: str | None, commitment: str | None, entropy: str | None
) -> Iterator[tuple[str | None, Iterator[Finding]]]:
    """Each with its title. A match's file is one."""
    from muggins_client import Update
    from muggins_service.common.names import name_in_text

    from .audit import audit
    from .source import Transcripts, opened
    from .transcripts import audit_transcript

    with opened(source, url, token) as record:
        if isinstance(record, Update):
            seats = record.game.seats
            names = ", ".join(name_in_text(seat.name or "an open seat") for seat in seats)
            yield f"Game {record.game.id}: {names}", audit(record, commitment, entropy)
        elif isinstance(record, Transcripts):
            first = [*islice(record.games, 2 if commitment or entropy else 1)]
            if len(first) > 1:
                raise click.UsageError("--commitment and --entropy are for a file of one game")
            for number, game in enumerate(chain(first, record.games), 1):
                yield title_of(game, number), audit_transcript(game, commitment, entropy)
        elif commitment or entropy:
            raise click.UsageError("a match's games have no commitment or entropy to check")
        else:
            from .matches import audit_match

            yield None, audit_match(record)


def _report(terminal: Terminal, findings: Iterator[Finding]) -> int:
    """Gives the exit status."""
    try:
        for is_checked, finding in findings:
            mark = terminal.styled("ok  ", fg="green") if is_checked else "note"
            terminal.paragraph(finding, f"  {mark}  ")
    except Mismatch as mismatch:
        terminal.paragraph(f"FAILED: {mismatch}.", fg="red", bold=True)
        return DOES_NOT_MATCH
    except Uncheckable as reason:
        terminal.paragraph(f"Not checked: {reason}.", bold=True)
        return CANNOT_BE_CHECKED
    verdict = "every card seen follows from the seed, and every score from the cards"
    terminal.paragraph(f"Verified: {verdict}.", bold=True)
    return 0
