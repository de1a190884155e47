"""What `muggins play` draws: commentary, the board, the table and the result."""

import time
from collections.abc import Sequence

import wcwidth

from muggins_client import Allow, Choice, Event, SeatAnalysis, View
from muggins_engine import DECK, SEAT_CHANGES

from ..terminal import Terminal, counted, one_line, shown_name, with_whole_isolates

_SIDE_COLOURS = ("cyan", "yellow", "green")
_MARGIN = 7
_LONGEST_NAME = 14
PRACTICE_WARNING = "This is a practice game: the host chose the deck, and may know every card."

_HELP = """\
  5h  10d  J♠  a card, in either case; the rank alone will do if only one fits
  7 8          several cards: a discard, or a group that you claim
  done         end your count or muggins turn, and peg what you found
  Enter        cut, say go, or play the only card that fits
  hint         the best choices, and why
  board        the pegs and the table again
  auto, manual have your hands counted for you, or count them yourself
  say hello    or another phrase; say alone lists them, and gg is good game
  mute, unmute stop hearing the others' phrases, or hear them again
  resign       give up the game
  leave        give up your seat; before the start it opens for someone else,
               unless you are the host, whose leaving calls the game off
  quit         go away for now, and keep your seat

  A hand scores with the starter: 2 for each fifteen, 2 for each pair, 1 a card
  for a run or a flush, and 1 for the jack of the starter's suit."""


class Screen:
    def __init__(self, terminal: Terminal, pause: float) -> None:
        self._terminal = terminal
        self._pause = pause if terminal.is_live else 0
        self._starter: tuple[str, ...] = ()

    def introduce(self, view: View) -> None:
        self._terminal.write()
        self._terminal.paragraph(summary(view), bold=True)
        switches = {"hints": view.allow.hints, "automatic counting": view.allow.auto_count}
        if off := [what for what, is_allowed in switches.items() if not is_allowed]:
            self._terminal.paragraph(f"This game has no {' and no '.join(off)}.")
        if view.phase == "joining":
            self._terminal.paragraph("Type leave if you would rather not wait.", dim=True)
        self._terminal.paragraph("Type help at any time.", dim=True)

    def tell(self, events: Sequence[Event], view: View, *, at_once: bool = False) -> None:
        for event in events:
            if event.type in ("finished", "rematch") or not event.say:
                continue
            if event.type == "shown" and event.seq == view.seq and view.you and view.you.actions:
                continue  # The table is about to show these cards, to be counted.
            is_own = view.you is not None and event.seat == view.you.seat
            if not at_once and not (is_own and event is events[0]):
                time.sleep(self._pause * (3 if event.type in ("shown", "dealt") else 1))
            self._tell(event, view)

    def _tell(self, event: Event, view: View) -> None:
        terminal, cards = self._terminal, event.cards or ()
        if event.type == "dealt":
            line = ("─" if terminal.has_symbols else "-") * 2
            terminal.write()
            terminal.paragraph(f"{line} Deal {event.deal_number}: {event.say}", bold=True)
        elif event.type == "shown":
            terminal.write()
            terminal.paragraph(event.say, _margin(""))
            terminal.write(_margin("") + self._with_starter(cards))
        elif event.type == "scored" and event.seat is not None:
            colour = _colour(view.seats[event.seat].side)
            points = terminal.styled(f"+{event.points}", fg=colour, bold=True)
            terminal.paragraph(f"{event.say} ({event.score})", _margin(points), fg=colour)
        elif event.type in ("cut_for_deal", "starter", "played"):
            self._starter = cards if event.type == "starter" else self._starter
            terminal.paragraph(event.say, _margin(terminal.cards(cards)))
        elif event.reason:
            terminal.paragraph(f"{event.say} Their reason: {event.reason}", _margin(""))
        else:
            terminal.paragraph(event.say, _margin(""))
            if event.type == "missed" or event.source == "muggins":
                groups = (terminal.cards(each.cards) for each in event.combinations or ())
                terminal.write(_margin("") + ", ".join(groups))

    def board(self, view: View) -> None:
        """A track for each side, at one hole for each point or two, or more if space is short."""
        terminal, target = self._terminal, view.rules.target
        hole, back, front, post = "·○●│" if terminal.has_symbols else ".o@|"
        names = [_shortened(side_name(view, n)) for n in range(len(view.sides))]
        name_width = max(map(wcwidth.width, names))
        room = terminal.columns - name_width - 9
        holes = next((each for each in (60, 40, 30, 20) if each <= room), 6)

        def place(score: int) -> int:
            return holes + 1 if score >= target else -(-score * holes // (target - 1))

        terminal.write()
        for number, (name, side) in enumerate(zip(names, view.sides, strict=True)):
            track = [post, *[hole] * holes, post]
            ahead = place(side.score)
            # Two pegs never share a hole, even where it stands for several points.
            behind = max(min(place(side.back_peg), ahead - 1), 0)
            track[behind] = terminal.styled(back, fg=_colour(number))
            track[ahead] = terminal.styled(front, fg=_colour(number), bold=True)
            label = terminal.styled(
                f"{wcwidth.ljust(name, name_width)} {side.score:>3}", fg=_colour(number)
            )
            terminal.write(f" {label} {''.join(track)}")

    def table(self, view: View) -> None:
        """The cards that the present decision is about."""
        terminal, you = self._terminal, view.you
        assert you is not None
        terminal.write()
        if view.show:
            whose = "Your" if view.show.seat == you.seat else f"{seat_name(view, view.show.seat)}'s"
            what = crib_name(view) if view.show.source == "crib" else "hand"
            terminal.write(f" {whose} {what}: {self._with_starter(view.show.cards)}")
            if view.show.claimed:
                groups = (terminal.cards(each.cards) for each in view.show.claimed)
                terminal.write(f" Counted: {', '.join(groups)}")
            return
        if view.phase == "play":
            pile = f"{terminal.cards(view.pile)}   " if view.pile else ""
            starter = terminal.cards(self._starter)
            terminal.write(f" Count {view.count}: {pile}(starter {starter})")
        if you.hand:
            is_choosing = "play" in you.actions or "go" in you.actions
            hand = (
                terminal.card(card, dim=is_choosing and card not in you.playable)
                for card in in_order(you.hand)
            )
            terminal.write(f" Your hand: {' '.join(hand)}")

    def hint(self, choices: Sequence[Choice]) -> None:
        terminal = self._terminal
        labels = [terminal.cards(each.cards) or one_line(each.action) for each in choices[:3]]
        width = max(map(wcwidth.width, labels), default=0)
        for label, choice in zip(labels, choices, strict=False):
            terminal.paragraph(
                terminal.with_symbols(choice.reason), f"  {wcwidth.ljust(label, width)}  "
            )

    def help(self, allow: Allow) -> None:
        off = ("  hint",) * (not allow.hints) + ("  auto",) * (not allow.auto_count)
        text = "\n".join(line for line in _HELP.split("\n") if not line.startswith(off))
        self._terminal.write(text if self._terminal.has_symbols else text.replace("♠", "S"))

    def refuse(self, reason: str) -> None:
        sentence = self._terminal.with_symbols(reason.rstrip("."))
        self._terminal.paragraph(f"{sentence}.", "  ", fg="magenta")

    def note(self, text: str) -> None:
        self._terminal.paragraph(text, dim=True)

    def result(self, view: View, events: Sequence[Event], seats: Sequence[SeatAnalysis]) -> None:
        terminal = self._terminal
        self.board(view)
        terminal.write()
        terminal.paragraph(_verdict(view, events), bold=True)
        games = sum(side.series for side in view.sides)
        if view.result and games > (0 if view.previous_id else view.result.games_won):
            won = (f"{side_name(view, n)} {side.series}" for n, side in enumerate(view.sides))
            terminal.paragraph(f"Games in this series: {', '.join(won)}.")
        if seats:
            terminal.write()
            terminal.paragraph("Luck & Skill, out of 100", bold=True)
        for number, seat in enumerate(seats):
            ratings = f"{seat_name(view, number)}: luck {seat.luck}, skill {seat.skill}"
            terminal.paragraph(ratings, " ", fg=_colour(view.seats[number].side))
            terminal.paragraph(terminal.with_symbols(seat.explanation), "   ")
        terminal.write()

    def _with_starter(self, cards: Sequence[str]) -> str:
        return f"{self._terminal.cards(cards)} + {self._terminal.cards(self._starter)}"


def summary(view: View) -> str:
    names = [side_name(view, side) for side in range(len(view.sides))]
    for seat in view.seats:
        if view.rated and seat.rating:
            names[seat.side] += f" ({seat.rating.value:.0f}{'?' * seat.rating.provisional})"
    rules = f"{view.rules.preset} rules to {view.rules.target}"
    extras = ", with muggins" * view.rules.muggins + ", for practice" * view.practice
    extras += ", rated" * view.rated
    clock = f", {counted(view.clock.seconds, 'second')} a move" if view.clock else ""
    return f"{' v '.join(names)}: {rules}{extras}{clock}."


def scores(view: View) -> str:
    return " to ".join(str(side.score) for side in view.sides)


def before_this_deal(events: Sequence[Event]) -> int:
    """How many of a game's events someone who comes late can do without."""
    deals = [event.seq for event in events if event.type == "dealt"]
    return deals[-1] - 1 if len(deals) > 1 else 0


def _verdict(view: View, events: Sequence[Event]) -> str:
    end = next((event for event in events if event.type == "finished"), None)
    if end is None or view.result is None:
        return ""
    # Every other way to abandon a game in play has an event of its own.
    is_explained = any(x.seq == end.seq - 1 and x.type in SEAT_CHANGES for x in events)
    is_full = all(seat.name and not seat.invited for seat in view.seats)
    absent = view.result.by if view.result.winner is None and view.clock and is_full else ()
    if is_explained or not absent or (view.you and view.you.seat in absent):
        return end.say
    names = " and ".join(seat_name(view, seat) for seat in absent)
    why = "never came" if view.deal_number else "never came, or left before the deal"
    return f"{names} {why}, so the game is abandoned. It counts for nobody."


def seat_name(view: View, seat: int) -> str:
    return shown_name(view.seats[seat].name or "(open)")


def club_notice(club: str) -> str:
    return f"It is a game of the club {shown_name(club)}."


def host_name(view: View) -> str:
    return shown_name(view.app) if view.app else seat_name(view, 0)


def side_name(view: View, side: int) -> str:
    return " & ".join(seat_name(view, n) for n, seat in enumerate(view.seats) if seat.side == side)


def crib_name(view: View) -> str:
    return "kitty" if view.rules.preset.startswith("family") else "crib"


def in_order(cards: Sequence[str]) -> list[str]:
    return [card for card in DECK if card in cards]


def waiting_for(view: View) -> str:
    if view.phase == "joining":
        invited = [seat_name(view, n) for n, seat in enumerate(view.seats) if seat.invited]
        awaited = [f"{' and '.join(invited)} to accept"] if invited else []
        if open_seats := sum(not seat.name for seat in view.seats):
            awaited.append(counted(open_seats, "more player"))
        return f"Waiting for {', and for '.join(awaited)}..."
    return f"Waiting for {' and '.join(seat_name(view, seat) for seat in view.waiting_on)}..."


def _colour(side: int) -> str:
    return _SIDE_COLOURS[side % len(_SIDE_COLOURS)]


def _margin(mark: str) -> str:
    return " " * (_MARGIN - 2 - wcwidth.width(mark)) + mark + "  "


def _shortened(name: str) -> str:
    if wcwidth.width(name) <= _LONGEST_NAME:
        return name
    kept = wcwidth.clip(name, 0, _LONGEST_NAME - 2, fillchar="")
    return next(with_whole_isolates([kept])) + ".."
