"""What to ask before a command that gives up the game."""

from muggins_client import View


def resign_question(view: View) -> str:
    return "Resign the game?" if view.deal_number else "Call the game off?"


def leave_question(view: View, *, is_host: bool) -> str | None:
    """None where leaving only opens the seat for someone else."""
    if view.phase == "joining" and not is_host:
        return None
    if view.phase != "joining" and view.on_leave != "resign":
        return "Leave your seat to a bot for good?"
    return "Leaving resigns the game. Resign?" if view.deal_number else resign_question(view)


def stakes(view: View) -> object:
    """What stays the same for as long as those questions mean the same."""
    return view.phase == "joining", view.deal_number > 0, view.result is None
