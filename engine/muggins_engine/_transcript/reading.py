"""From text to a Transcript."""

import re
from collections.abc import Iterable, Iterator

from .cards import by_label, work_out
from .headers import DEALS, Players, read_cuts, read_headers, read_result
from .lines import GameLines, Line, games_in
from .model import UNKNOWN, Ending, Note, Transcript, TranscriptDeal, TranscriptError
from .play import Pause, Search
from .scoring import Scorer


def read_transcript(text: str, pause: Pause = lambda: None) -> Transcript:
    """One game. Raises TranscriptError. `pause` is a chance to let other work run."""
    games = games_in(re.split(r"\r\n?|\n", text))
    if (game := next(games, None)) is None:
        raise TranscriptError(1, "there is no game here; begin one with Deal 1: Ann deals")
    if another := next(games, None):
        raise TranscriptError(another.first_line, "a second game begins here; give one at a time")
    return _read(game, pause)


def read_transcripts(lines: Iterable[str]) -> Iterator[Transcript]:
    """Each game in the lines of a file, which may be of any length."""
    return map(_read, games_in(line.rstrip("\r\n") for line in lines))


def _read(game: GameLines, pause: Pause = lambda: None) -> Transcript:
    players, headers, cut = read_headers(game)
    if not (game.deals or game.results):
        raise TranscriptError(game.first_line, "there is no deal; begin one with Deal 1: Ann deals")
    cuts = tuple(read_cuts(cut, players))
    ending = read_result(game.results[0], players) if game.results else None
    scorer, search = Scorer(players, len(cuts)), Search(players.names, pause)
    deals: list[TranscriptDeal] = []
    for deal in game.deals:
        pause()
        scorer.goes_on(deal.heading)
        with deal.heading.reading():
            number, dealer = _begin(deal.heading, players, deals[-1] if deals else None, scorer)
        lines, seats = by_label(deal, players)
        cards, scores = work_out(lines, seats, players, dealer, search), scorer.scores
        is_conceded = deal is game.deals[-1] and ending is not None and ending.reason != "target"
        events = scorer.follow(cards, lines, dealer, number, is_conceded=is_conceded)
        stand_ins = cards.stand_ins | dict.fromkeys(cards.guesses, UNKNOWN)
        deals.append(TranscriptDeal(deal.heading.number, number, scores, stand_ins, events))
    if ending is None and scorer.winner is not None:
        ending = Ending(scorer.winner, "target", scorer.scores)
    elif ending and ending.scores:
        _compare(game.results[0], ending.scores, scorer)
    elif ending and scorer.winner not in (None, ending.winner):
        text = f"By these cards {players.names[scorer.winner or 0]} has won."
        scorer.notes.append(Note(game.results[0].number, "score", text))
    notes = tuple(scorer.notes)
    return Transcript(players.rules, players.names, headers, cuts, tuple(deals), ending, notes)


def _begin(
    heading: Line, players: Players, before: TranscriptDeal | None, scorer: Scorer
) -> tuple[int, int]:
    """Gives the deal's number and its dealer, and sets the scores."""
    found = DEALS.fullmatch(heading.rest)
    assert found is not None
    last = before.number if before else 0
    if (number := int(heading.label or last + 1)) <= last:
        raise ValueError(
            f"deal {number} can't follow deal {last}" if last else "deals count from 1"
        )
    due = ((before.events[0].seat or 0) + number - last) % len(players.names) if before else None
    if found[1]:
        dealer = players.seat_of(found[1])
    elif due is None:
        raise ValueError(f"say who deals, as in Deal {number}: {players.names[0]} deals")
    else:
        dealer = due
    if due is not None and due != dealer and heading.label:
        text = f"It was {players.names[due]}'s turn to deal."
        scorer.notes.append(Note(heading.number, "misdeal", text))
    if number != last + 1 or before is None:
        scorer.scores = (0,) * players.sides if heading.label == "1" else None
    if found[2]:
        scores = players.scores_in(found[2], players.rules.target - 1)
        players.check_ordered(scores)
        if before:
            _compare(heading, scores, scorer)
        scorer.scores = scores
    return number, dealer


def _compare(line: Line, written: tuple[int, ...], scorer: Scorer) -> None:
    if scorer.scores not in (None, written):
        board, cards = ("-".join(map(str, each or ())) for each in (written, scorer.scores))
        text = f"The score is written as {board}, but what was played and counted makes it {cards}."
        scorer.notes.append(Note(line.number, "score", text))
