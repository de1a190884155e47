"""`muggins score`."""

import json
from collections.abc import Sequence

import click

from muggins_engine import (
    PRESETS,
    Card,
    Combination,
    count_of,
    say_hand,
    say_play,
    score_hand,
    score_play,
    total,
)

from .cards import read_cards
from .options import preset_option
from .terminal import Terminal, counted


@click.command()
@click.argument("cards", nargs=-1, required=True)
@click.option("--crib", is_flag=True, help="Count it as a crib, where a flush may need five cards.")
@preset_option(default="standard", show_default=True, help="Whose rule for a crib flush.")
@click.option("--play", "is_pile", is_flag=True, help="Score the last card laid on a pile.")
@click.option("--json", "as_json", is_flag=True, help="Print what the API would answer.")
def score(cards: tuple[str, ...], crib: bool, preset: str, is_pile: bool, as_json: bool) -> None:
    """Explain the score of a hand.

    Give four CARDS and then the starter. With --play, give the cards since the count began, in
    the order they were laid.

    \b
      muggins score 5h 5d 5c js 5s
      muggins score --crib "2h, 4h, 8h, 10h, ks"
      muggins score --play 4c 6d 5h

    Exits with 0, or 2 for a mistake in the command or the cards.
    """
    if crib and is_pile:
        raise click.UsageError("--crib is for a hand and --play for a pile; give only one")
    try:
        given = read_cards(" ".join(cards))
        found = score_play(given) if is_pile else _score_hand(given, crib, preset)
    except ValueError as error:
        raise click.UsageError(str(error)) from None

    spoken = say_play(found, count_of(given)) if is_pile else say_hand(found)
    if as_json:
        answer = {"points": total(found), "combinations": [each._asdict() for each in found]}
        count = {"count": count_of(given)} if is_pile else {}
        click.echo(json.dumps(answer | count | {"say": spoken}))
        return

    terminal = Terminal()
    if is_pile:
        terminal.write(f"Pile {terminal.cards(given)}, count {count_of(given)}")
    else:
        name = PRESETS[preset].crib_name.capitalize() if crib else "Hand"
        terminal.write(f"{name} {terminal.cards(given[:4])}, starter {terminal.card(given[4])}")
    _list(terminal, found)
    terminal.paragraph(f"{spoken}.")
    terminal.write(terminal.styled(f"Total: {counted(total(found), 'point')}", bold=True))


def _score_hand(cards: Sequence[Card], crib: bool, preset: str) -> tuple[Combination, ...]:
    if len(cards) != 5:
        raise ValueError(
            f"give five cards, four and then the starter, not {len(cards)}; for a pile, add --play"
        )
    return score_hand(cards[:4], cards[4], crib=crib, rules=PRESETS[preset])


def _list(terminal: Terminal, found: Sequence[Combination]) -> None:
    groups = [terminal.cards(each.cards) for each in found]
    widths = [len(click.unstyle(group)) for group in groups]
    for each, group, width in zip(found, groups, widths, strict=True):
        padding = " " * (max(widths) - width)
        terminal.write(f"  {each.kind.replace('_', '-'):<11}{group}{padding} {each.points:>3}")
