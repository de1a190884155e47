"""`muggins advise`."""

import json
import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import click

from muggins_engine import PRESETS
from muggins_engine._notation import Hand, read_card, read_cards, read_hand, worth_of

from .options import preset_option, target_option
from .terminal import Terminal

if TYPE_CHECKING:
    from muggins_strategy.advice import Choice

_KEPT = 4
_REASONS_SHOWN = 3
_FORMATS = {
    "value": "z.2f",
    "hand": "z.2f",
    "crib": "z.2f",
    "pegging": "z.2f",
    "win_chance": ".1%",
}
_LISTS = ("--pile", "--played", "--opponent-played", "--discards", "--scores")


class _Command(click.Command):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """In `7 8 9 --pile 4 6` the 6 is on the pile, where click would put it in the hand."""
        valued = {
            name
            for each in self.params
            if isinstance(each, click.Option) and not each.is_flag
            for name in each.opts
        }
        joined: list[str] = []
        has_hand = in_list = False
        for before, word in zip(["", *args], args, strict=False):
            if before in valued or word.startswith("--"):
                in_list = (before if before in valued else word.partition("=")[0]) in _LISTS
            elif in_list and has_hand and word != "-h":
                joined[-1] += f" {word}"
                continue
            else:
                has_hand = True
            joined.append(word)
        return super().parse_args(ctx, joined)


def _read_scores(text: str) -> tuple[int, ...]:
    if not (found := re.fullmatch(r"\s*(\d{1,3})[^\d]+(\d{1,3})\s*", text)):
        raise ValueError("give your score and then the opponent's, as in 105-115")
    return tuple(map(int, found.groups()))


def _cards_option(name: str, about: str) -> Callable[[Callable[..., None]], Callable[..., None]]:
    return click.option(name, type=read_cards, metavar="CARDS", help=about)


@click.command(cls=_Command)
@click.argument("cards", nargs=-1, required=True)
@click.option(
    "--dealer/--no-dealer",
    default=None,
    help="Whether you dealt.  [default: no for a discard; in the play it is worked out]",
)
@click.option("--scores", type=_read_scores, metavar="YOURS-THEIRS", help="Play to win from here.")
@_cards_option("--pile", "The cards since the count began, in order.")
@_cards_option("--played", "All that you have played, once the count has been reset.")
@_cards_option("--opponent-played", "All that the opponent has played, likewise.")
@_cards_option("--discards", "What you gave to the crib.")
@click.option("--starter", type=read_card, metavar="CARD", help="Needed with --scores in the play.")
@click.option("--players", type=click.IntRange(2, 4), default=2, help="For a discard: 2, 3 or 4.")
@preset_option(help="The rules.  [default: standard, or family for five cards and two players]")
@target_option
@click.option("--json", "as_json", is_flag=True, help="Print what the API would answer.")
def advise(
    cards: tuple[str, ...],
    dealer: bool | None,
    scores: tuple[int, ...] | None,
    players: int,
    preset: str | None,
    target: int | None,
    as_json: bool,
    **table: Any,
) -> None:
    """Rank the discards or plays from a hand.

    Give the five or six CARDS that you were dealt, or for the play the one to four that you still
    hold. Suits may be left out, and x is any ten-card.

    \b
      muggins advise 5-5-J-Q-2-9 --dealer
      muggins advise 4-7-8-K --pile 7
      muggins advise 7c 8d 6s --pile tc 6h 9d --scores 105-115 --starter as

    Exits with 0, or 2 for a mistake in the command or the cards.
    """
    try:
        hand = read_hand(" ".join(cards))
    except ValueError as error:
        raise click.UsageError(str(error)) from None
    table = {name: value for name, value in table.items() if value is not None}
    is_discard = len(hand.cards) > _KEPT
    if is_discard and (table or hand.starter):
        given = _option(next(iter(table))) if table else "a starter"
        raise click.UsageError(f"{given} is for the play, when you hold four cards or fewer")
    if not is_discard and players != 2:
        raise click.UsageError("advice on the play is for two players; a discard needs five cards")

    # Only now, since it brings numpy.
    from muggins_strategy import written_advice
    from muggins_strategy.described import Impossible

    rules = PRESETS[preset] if preset else written_advice.rules_for(hand.cards, players)
    rules = replace(rules, target=target or rules.target)
    pile = table.pop("pile", ())
    try:
        if is_discard:
            advice = written_advice.for_discard(
                rules, hand.cards, bool(dealer), players, scores or ()
            )
        else:
            advice = written_advice.for_play(
                rules, hand, pile, dealer=dealer, scores=scores or (), **table
            )
    except Impossible as error:
        field, fault = error.args
        fault = fault.replace("played and opponent_played", "--played and --opponent-played")
        raise click.UsageError(f"{_option(field)}: {fault}") from None
    if as_json:
        click.echo(json.dumps(advice.as_json()))
        return

    terminal = Terminal()
    if is_discard:
        whose = "your" if dealer else "the dealer's"
        terminal.write(f"Hand {terminal.cards(hand.cards)}, {whose} {rules.crib_name}")
    else:
        terminal.write(_play_heading(terminal, hand, pile))
    _list(terminal, advice.choices)
    for choice in advice.choices[:_REASONS_SHOWN]:
        terminal.paragraph(choice.reason, lead=f"{terminal.cards(choice.cards)}: ")
    if advice.note:
        terminal.paragraph(advice.note)


def _option(field: str) -> str:
    return "CARDS" if field == "hand" else f"--{field.replace('_', '-')}"


def _play_heading(terminal: Terminal, hand: Hand, pile: Sequence[str]) -> str:
    laid = f"pile {terminal.cards(pile)}, count {sum(map(worth_of, pile))}" if pile else "your lead"
    return f"Hand {terminal.cards(hand.cards)}, {laid}"


def _list(terminal: Terminal, choices: Sequence["Choice"]) -> None:
    shown = [name for name in _FORMATS if any(getattr(x, name) is not None for x in choices)]
    rows = [[choices[0].action, *(name.replace("_", " ") for name in shown)]]
    for choice in choices:
        figures = ((getattr(choice, name), _FORMATS[name]) for name in shown)
        cells = ("" if figure is None else format(figure, form) for figure, form in figures)
        rows.append([terminal.cards(choice.cards), *cells])
    first, *widths = (
        max(len(click.unstyle(cell)) for cell in column) for column in zip(*rows, strict=True)
    )
    for name, *figures_shown in rows:
        padding = " " * (first - len(click.unstyle(name)))
        terminal.write(f"  {name}{padding}  " + "  ".join(map(str.rjust, figures_shown, widths)))
