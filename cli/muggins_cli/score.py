"""`muggins score`."""

import json
from collections.abc import Sequence

import click

from muggins_engine import PRESETS, Combination, total
from muggins_engine._notation import Hand, read_cards, read_hand
from muggins_engine._written_scores import score_written_hand, score_written_pile, with_starter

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

    Give four CARDS and then the starter, or four alone for their mean over all starters. With
    --play, give the cards since the count began, in the order they were laid. Suits may be left
    out, and x is any ten-card.

    \b
      muggins score 5h 5d 5c js 5s
      muggins score --crib "2h, 4h, 8h, 10h (ks)"
      muggins score 10-10-5-x
      muggins score --play 4 6 5

    Exits with 0, or 2 for a mistake in the command or the cards.
    """
    if crib and is_pile:
        raise click.UsageError("--crib is for a hand and --play for a pile; give only one")
    text, rules = " ".join(cards), PRESETS[preset]
    try:
        if is_pile:
            given = Hand(read_cards(text))
            scored = score_written_pile(given.cards)
        else:
            given = _read_hand(text)
            scored = score_written_hand(*given, crib=crib, rules=rules)
    except ValueError as error:
        raise click.UsageError(str(error)) from None
    if as_json:
        click.echo(json.dumps(scored.as_json()))
        return

    terminal = Terminal()
    if is_pile:
        terminal.write(f"Pile {terminal.cards(given.cards)}, count {scored.pile_count}")
    else:
        name = rules.crib_name.capitalize() if crib else "Hand"
        starter = f"starter {terminal.card(given.starter)}" if given.starter else "no starter"
        terminal.write(f"{name} {terminal.cards(given.cards)}, {starter}")
    _list(terminal, scored.combinations)
    terminal.paragraph(f"{scored.say}.")
    points = counted(total(scored.combinations), "point")
    terminal.write(terminal.styled(f"Total: {points}", bold=True))
    if scored.mean is not None:
        terminal.write(f"Mean over all starters: {scored.mean:.2f}")
    if scored.note:
        terminal.paragraph(scored.note)


def _read_hand(text: str) -> Hand:
    hand = read_hand(text)
    try:
        return with_starter(hand)
    except ValueError as error:
        raise ValueError(f"{error}; for a pile, add --play") from None


def _list(terminal: Terminal, found: Sequence[Combination]) -> None:
    groups = [terminal.cards(each.cards) for each in found]
    widths = [len(click.unstyle(group)) for group in groups]
    for each, group, width in zip(found, groups, widths, strict=True):
        padding = " " * (max(widths) - width)
        terminal.write(f"  {each.kind.replace('_', '-'):<11}{group}{padding} {each.points:>3}")
