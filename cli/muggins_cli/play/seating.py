"""Getting a seat for `muggins play`: in a new game, by a code or a seek, or in one's own game."""

from contextlib import suppress

import click

from muggins_client import Client, Game, Problem

from ..terminal import Terminal, one_line, shown_name
from .identity import name_to_sit_as, own_account
from .keyboard import Keyboard
from .options import PlayOptions
from .own_games import answer_invitation, choose_game, is_invitation
from .screen import PRACTICE_WARNING, club_notice
from .seeking import check_seeker, seek_opponent

_CLOSED_CODES = {
    "finished": "that game is over; ask its host for the next one's code",
    "full": "that game is full; ask its host for a seat in another",
    "expired": "that code has expired, or its game was called off; ask the host for a new one",
}


def take_seat(client: Client, options: PlayOptions, terminal: Terminal) -> Game | None:
    """None if the player chooses no game after all."""
    auto = {"count": options.count == "auto"} if options.count else None
    try:
        if options.resume and options.token:
            return _go_back(_resumed(client, options.resume, options.token), auto, terminal)
        account = own_account(client, options, terminal)
        if options.resume:
            return _go_back(_resumed(client, options.resume, client.key), auto, terminal)
        if options.lists_games:
            chosen = choose_game(client, terminal)
            return _go_back(chosen, auto, terminal) if chosen else None
        if options.code and not _look_before_joining(client, options.code, terminal):
            return None
        if options.seek:
            check_seeker(account, options)
        others = [] if options.code or options.seek else _other_seats(client, options.seats)
        name, is_key_found_again = name_to_sit_as(client, account, options, terminal)
        if options.seek:
            game = seek_opponent(client, options, auto, terminal)
        elif options.code:
            game = _join(client, options.code, name, auto)
        else:
            game = _create(client, {"name": name, "auto": auto}, others, options)
        if not is_key_found_again:
            # So that the way back is given with the seat's token.
            client.key = None
        return game
    except Problem as problem:
        if problem.status == 422:
            raise click.UsageError(one_line(_in_options_terms(problem, options))) from None
        if problem.code == "name_taken" and not options.key:
            raise click.ClickException(f"{one_line(problem.detail)} (use --name)") from None
        raise


def _create(
    client: Client, own: dict[str, object], others: list[dict[str, str]], options: PlayOptions
) -> Game:
    return client.create_game(
        [own, *({"invite": each} for each in options.invited), *others],
        rules=options.rules,
        setup={"seed": options.seed} if options.seed else None,
    )


def _in_options_terms(problem: Problem, options: PlayOptions) -> str:
    for seat, name in enumerate(options.invited, 1):
        if fault := problem.errors.get(f"seats.{seat}.invite"):
            return f"--invite {shown_name(name)}: {fault}"
    return problem.detail


def _resumed(client: Client, game_id: str, credential: str | None) -> Game:
    """It takes the cards back from a house bot that has had them while the player was away."""
    watched = client.game(game_id)
    if any(seat.stands_in_for for seat in watched.view.seats):
        watched.token = credential
        # If that seat isn't theirs to take back, opening the game says why.
        with suppress(Problem):
            watched.come_back()
    return client.game(game_id, credential)


def _go_back(game: Game, auto: dict[str, bool] | None, terminal: Terminal) -> Game | None:
    if game.view.you is None:
        raise click.ClickException("you have no seat in this game")
    if auto and not game.view.allow.auto_count:
        auto = None
    if is_invitation(game.view):
        return game if answer_invitation(game, auto, terminal) else None
    if auto and not game.view.result:
        game.set_auto(**auto)
    return game


def _look_before_joining(client: Client, code: str, terminal: Terminal) -> bool:
    """Says whose game it is. False if the player would rather not join it after all."""
    found = client.look_up_code(code)
    if refusal := _CLOSED_CODES.get(found.status):
        raise click.ClickException(refusal)
    if host := found.app or (found.names and found.names[0]):
        terminal.paragraph(f"Joining {shown_name(host)}'s game.")
    if found.club:
        terminal.paragraph(club_notice(found.club))
    if not found.practice:
        return True
    terminal.paragraph(PRACTICE_WARNING, bold=True)
    keyboard = Keyboard(terminal)
    # A script is not asked: its next line was written for something else.
    return not keyboard.is_live or (keyboard.ask("Join it? [y/N]") or "").lower() in ("y", "yes")


def _join(client: Client, code: str, name: str, auto: dict[str, bool] | None) -> Game:
    try:
        return client.join(code, name, auto=auto)
    except Problem as problem:
        if problem.code != "not_allowed":
            raise
    # Automatic counting is off, as the game's introduction will say.
    return client.join(code, name)


def _other_seats(client: Client, seats: tuple[str, ...]) -> list[dict[str, str]]:
    known = [*(bot.name for bot in client.bots()), "open"]
    for seat in seats:
        if seat not in known:
            choices = one_line(", ".join(known))
            raise click.UsageError(f"a SEAT is one of {choices}, not {seat!r}")
    return [{} if seat == "open" else {"bot": seat} for seat in seats]
