"""`muggins analyse`."""

import json
from contextlib import closing
from typing import TYPE_CHECKING, Any

import click

from .statuses import INTERRUPTED
from .terminal import Terminal, shown_name
from .text_files import is_json, lines_of, peeked, unreadable
from .transcripts import title_of, transcripts_in

if TYPE_CHECKING:
    from muggins_engine import Transcript

_NOT_A_TRANSCRIPT = (
    "it is JSON, and not a transcript; save GET /v1/games/ID/transcript.txt, "
    "or for a match use `muggins match --analyse`"
)


@click.command()
@click.argument("file")
@click.option("--json", "as_json", is_flag=True, help="Print a line of JSON for each game.")
def analyse(file: str, as_json: bool) -> None:
    """Rate the games in a transcript for Luck & Skill, and list the mistakes.

    FILE holds one game or many, or is - for standard input. No service is needed. Write only what
    you know; this much will do:

    \b
      Players: Ann, Bob
      Deal 4: Bob deals at 60-71
      Ann: 5 5 6 7 J K, throws 5 K
      Starter: 4
      Play: 5 10 7 9 / 6 8 J 3
      Show: Ann 8, Bob 5, crib 8
    """
    from muggins_strategy.written_analysis import analyse_transcript

    terminal = Terminal()
    try:
        with closing(lines_of(file)) as unread:
            first, lines = peeked(unread)
            if is_json(first):
                raise unreadable(file, _NOT_A_TRANSCRIPT)
            for number, transcript in enumerate(transcripts_in(file, lines), 1):
                analysis = analyse_transcript(transcript).as_json()
                if as_json:
                    terminal.write(json.dumps(analysis))
                else:
                    _print_game(terminal, transcript, number, analysis)
    except KeyboardInterrupt:
        raise SystemExit(INTERRUPTED) from None


def _print_game(
    terminal: Terminal, transcript: "Transcript", number: int, analysis: dict[str, Any]
) -> None:
    if number > 1:
        terminal.write()
    terminal.paragraph(title_of(transcript, number), bold=True)
    for seat in analysis["seats"]:
        luck = "" if seat["luck"] is None else f"Luck {seat['luck']}, "
        terminal.write()
        terminal.paragraph(f"{shown_name(seat['name'])}: {luck}Skill {seat['skill']}", bold=True)
        terminal.paragraph(seat["explanation"], "  ")
        mistakes = (each for each in seat["decisions"] if each["mistake_rank"])
        for mistake in sorted(mistakes, key=lambda each: each["mistake_rank"]):
            what = terminal.with_symbols(_what_happened(mistake, transcript))
            terminal.paragraph(what, f"  {mistake['mistake_rank']:>2}. ")
            terminal.paragraph(terminal.with_symbols(mistake["reason"]), " " * 6)
    if analysis["notes"]:
        terminal.write()
        terminal.paragraph("Notes", bold=True)
    for note in analysis["notes"]:
        terminal.paragraph(note["text"], f"  line {note['line']}: ")


def _what_happened(mistake: dict[str, Any], transcript: "Transcript") -> str:
    hand, chosen, best, pile = (" ".join(mistake[x]) for x in ("hand", "chosen", "best", "pile"))
    deeds = {
        "discard": f"threw {chosen} from {hand} to the {transcript.rules.crib_name}, not {best}",
        "play": f"{f'played {chosen} on {pile}' if pile else f'led {chosen}'}, holding {hand}",
        "claim": f"left points uncounted in {hand}",
        "muggins": f"did not call muggins on {hand}",
    }
    return f"Deal {mistake['deal_number']}, cost {mistake['cost']:.2f}: {deeds[mistake['action']]}."
