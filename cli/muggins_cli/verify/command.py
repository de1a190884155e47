"""`muggins verify`."""

import re

import click

from ..options import check_text, check_token, url_option
from ..statuses import CANNOT_BE_CHECKED, DOES_NOT_MATCH, INTERRUPTED
from ..terminal import Terminal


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
      games.jsonl                         all that `muggins match --out` wrote
      -                                   either of those, on standard input

    Exits with 0 if all matches, 1 if the service fails or has no such game, 2 for a mistake in the
    command or an unreadable file, 3 if something does not match, 4 if the game can't be checked
    (it is unfinished or for practice), and 130 if interrupted.
    """
    from muggins_client import Update
    from muggins_service.common.names import name_in_text

    from .audit import audit
    from .findings import Mismatch, Uncheckable
    from .source import opened

    if commitment is not None:
        commitment = commitment.strip().lower()
        if not re.fullmatch("[0-9a-f]{64}", commitment):
            raise click.BadParameter("must be 64 hexadecimal digits", param_hint="--commitment")
    terminal = Terminal()
    try:
        with opened(game, url, token) as record:
            if isinstance(record, Update):
                seats = record.game.seats
                names = ", ".join(name_in_text(seat.name or "an open seat") for seat in seats)
                terminal.paragraph(f"Game {record.game.id}: {names}")
                findings = audit(record, commitment, entropy)
            elif commitment or entropy:
                raise click.UsageError("a match's games have no commitment or entropy to check")
            else:
                from .matches import audit_match

                findings = audit_match(record)
            for is_checked, finding in findings:
                mark = terminal.styled("ok  ", fg="green") if is_checked else "note"
                terminal.paragraph(finding, f"  {mark}  ")
    except Mismatch as mismatch:
        terminal.paragraph(f"FAILED: {mismatch}.", fg="red", bold=True)
        raise SystemExit(DOES_NOT_MATCH) from None
    except Uncheckable as reason:
        terminal.paragraph(f"Not checked: {reason}.", bold=True)
        raise SystemExit(CANNOT_BE_CHECKED) from None
    except KeyboardInterrupt:
        raise SystemExit(INTERRUPTED) from None
    verdict = "every card seen follows from the seed, and every score from the cards"
    terminal.paragraph(f"Verified: {verdict}.", bold=True)
