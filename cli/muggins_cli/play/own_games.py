"""A registered player's invitations and unfinished games: choosing one, and answering it."""

from muggins_client import Client, Game, Problem, View

from ..terminal import Terminal
from .choosing import choose
from .keyboard import QUIT, Keyboard
from .screen import PRACTICE_WARNING, Screen, club_notice, host_name, scores, summary


def is_invitation(view: View) -> bool:
    return view.you is not None and "accept" in view.you.actions


def choose_game(client: Client, terminal: Terminal) -> Game | None:
    games = [*client.my_games(status="joining"), *client.my_games(status="playing")]
    # One that starts between the two lists is in both.
    games = list({game.id: game for game in games}.values())
    if not games:
        terminal.write("You have no invitations, and no games in progress.")
        return None
    games.sort(key=lambda game: not game.you.actions)
    chosen = choose(games, lambda view: f"{_stage(view)}. {summary(view)}", terminal)
    return client.my_game(chosen.id) if chosen else None


def answer_invitation(game: Game, auto: dict[str, bool] | None, terminal: Terminal) -> bool:
    """Whether it was accepted."""
    keyboard, screen = Keyboard(terminal), Screen(terminal, 0)
    terminal.paragraph(f"{host_name(game.view)} invites you. {summary(game.view)}")
    if game.view.club:
        terminal.paragraph(club_notice(game.view.club))
    if game.view.practice:
        terminal.paragraph(PRACTICE_WARNING, bold=True)
    while True:
        typed = keyboard.ask("Accept? [y, n, n and a reason, or Enter for later]") or ""
        word, _, reason = typed.partition(" ")
        word = word.lower().rstrip(",.:;!")
        if not typed or word in QUIT:
            return False
        if word in ("y", "yes", "accept"):
            game.accept(auto=auto)
            return True
        if word not in ("n", "no", "decline"):
            screen.refuse("Type y or n")
            continue
        try:
            game.decline(reason or None)
        except Problem as problem:
            if problem.status != 422:
                raise
            screen.refuse(problem.detail)
        else:
            terminal.write("You have declined.")
            return False


def _stage(view: View) -> str:
    if is_invitation(view):
        return f"Invitation from {host_name(view)}"
    if view.phase == "joining":
        return "Waiting for players"
    return f"{'Your turn' if view.you and view.you.actions else 'Their turn'}, {scores(view)}"
