"""Who plays, by which rules, and how the game began and ended."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, fields

from .._events import Event
from .._notation import is_whole, read_card
from .._rules import PRESETS, RULE_VALUES, Rules, preset, side_count
from .hands import read_hand
from .lines import GameLines, Line, listed, plain, shown, unquoted
from .model import BEST_HAND, LETTERS, Ending, TranscriptError

DEAL_LABELS = ("deck", "starter", "cut", "play", "crib", "kitty", "box", "show")
SCORES = r"(\d{1,3}(?: ?- ?\d{1,3})+)"
DEALS = re.compile(rf"(?:(.+?)(?: deals| dealt|'s (?:deal|crib))?)??[, ]*(?:(?:at )?{SCORES})?\.?")
_NAMES_A_DEALER = re.compile("(.+?)(?: deals| dealt|'s (?:deal|crib))")
REASONS = {"resigns": "resigned", "out of time": "timeout", "away": "abandoned"}
_WHO_DID = re.compile(
    r"(.+?) (?:(?:is|are|was) )?(wins?|won|resign(?:s|ed)?|out of time|away)\b ?(.*)"
)
_PAIRS = re.compile(" vs?\\.? ".join(["(.{1,80}) (?:and|&) (.{1,80})"] * 2))
_YES_OR_NO = {"yes": True, "true": True, "on": True, "no": False, "false": False, "off": False}
_LONGEST_NAME = 80
# Any other name could be misread in a deal's lines, or turn them round on a screen.
_PLAIN_NAME = re.compile("[A-Za-z\u00c0-\u024f\u0370-\u052f]+( [A-Za-z\u00c0-\u024f]+)*")
_WORDS = {
    *DEAL_LABELS,
    *("deal", "dealer", "deals", "dealt", "result", "players", "rules", "at", "and", "muggins"),
    *("leaving", "win", "wins", "won", "resign", "resigns", "resigned", "out", "away", "abandoned"),
    *("is", "are", "was", "my", "mine"),
}
# These would change the game, so they are not taken for a header that is merely unknown.
_NEAR_MISSES = {
    **dict.fromkeys(
        ("rule", "target", "to", "muggins", "lurch", "preset"), "Rules: classic, target 61"
    ),
    **dict.fromkeys(("score", "scores"), "Deal 9: Ann deals at 100-118"),
    **dict.fromkeys(("player", "names"), "Players: Ann, Bob"),
}


@dataclass(frozen=True)
class Players:
    rules: Rules
    names: tuple[str, ...]
    # False if the order of the seats, and so of the scores, is a guess.
    is_ordered: bool = True

    @property
    def sides(self) -> int:
        return side_count(len(self.names))

    def seat_of(self, typed: str) -> int:
        """By a name that only it has, or by its letter."""
        word = _as_name(typed)
        seats = [seat for seat, name in enumerate(self.names) if _as_name(name) == word]
        is_letter = len(word) == 1 and word in LETTERS[: len(self.names)].lower()
        if is_letter and not (seats and are_labels(self.names)):
            return LETTERS.index(word.upper())
        if len(seats) > 1:
            raise ValueError(f"two players are called {shown(typed)}; use their seats' letters")
        if not seats:
            raise ValueError(f"nobody here is {shown(typed)}: they are {', '.join(self.names)}")
        return seats[0]

    def seats_of(self, typed: str) -> tuple[int, ...]:
        is_one = plain(typed) in map(plain, self.names)
        return tuple(map(self.seat_of, [typed] if is_one else re.split(" ?& ?| and ", typed)))

    def check_ordered(self, scores: Sequence[int]) -> None:
        if len({*scores}) > 1 and not self.is_ordered:
            raise ValueError("whose score is which? Begin with a line such as Players: Ann, Bob")

    def scores_in(self, typed: str, most: int) -> tuple[int, ...]:
        scores = tuple(map(int, typed.split("-")))
        if len(scores) != self.sides or max(scores) > most:
            each = f"one for each of the {self.sides} sides"
            raise ValueError(f"{typed} can't be the scores here: give {each}, up to {most}")
        return scores


def _as_name(typed: str) -> str:
    return "me" if (word := plain(typed)) == "i" else word


def are_labels(names: Sequence[str]) -> bool:
    """Whether the names can be written in a deal's lines. If not, the seats' letters are."""
    are_plain = all(_PLAIN_NAME.fullmatch(x) and _WORDS.isdisjoint(plain(x).split()) for x in names)
    return are_plain and len({*map(_as_name, names)}) == len(names)


def read_headers(game: GameLines) -> tuple[Players, dict[str, str], Line | None]:
    """With the other headers, and the line of the cut for deal."""
    by_key: dict[str, Line] = {}
    for line in game.headers:
        if by_key.setdefault(line.key, line) is not line:
            raise TranscriptError(line.number, f"there are two lines for {shown(line.label)}")
        if line.key in DEAL_LABELS and line.key != "cut":
            raise TranscriptError(
                line.number, "this is part of a deal; put Deal 1: Ann deals first"
            )
        if line.key in _NEAR_MISSES:
            raise TranscriptError(line.number, f"write that as in {_NEAR_MISSES[line.key]}")
    rules, is_ordered = Rules(), True
    if found := by_key.pop("rules", None):
        with found.reading():
            rules = _rules_in(plain(found.rest))
    if found := by_key.pop("players", None):
        with found.reading():
            names = _names_in(found.rest)
    else:
        names = _names_used(game)
        is_ordered = names == ("A", "B")
    cut, others, players = by_key.pop("cut", None), {}, Players(rules, names, is_ordered)
    for key, line in by_key.items():
        with line.reading():
            if key in map(plain, names) and _is_a_hand(line, rules, len(names)):
                raise ValueError("a hand is part of a deal; put Deal 1: Ann deals before it")
            others[key] = unquoted(line.rest)
    return players, others, cut


def _is_a_hand(line: Line, rules: Rules, players: int) -> bool:
    try:
        return bool(read_hand(line.rest, line.label, rules.deal_shape(players)))
    except ValueError:
        return False


def _names_in(text: str) -> tuple[str, ...]:
    names = listed(text)
    if len(names) == 1 and (pairs := _PAIRS.fullmatch(names[0])):
        names = [pairs[1], pairs[3], pairs[2], pairs[4]]
    elif len(names) == 1:
        names = re.split(r"\s+(?:and|&|vs?\.?)\s+|\s*;\s*", names[0])
    if not 2 <= len(names) <= len(LETTERS) or not all(0 < len(x) <= _LONGEST_NAME for x in names):
        raise ValueError("give two to four players, clockwise, as in Players: Ann, Bob")
    return tuple(names)


def _names_used(game: GameLines) -> tuple[str, ...]:
    """Without the header there are two: whoever's hands come first, or else deals."""
    used = [x.label for deal in game.deals for x in deal.lines if x.key not in DEAL_LABELS]
    dealers = (_NAMES_A_DEALER.match(deal.heading.rest) for deal in game.deals)
    used += [found[1].title() for found in dealers if found]
    names = {_as_name(name): name[:_LONGEST_NAME] for name in reversed(used)}
    first = [names[key] for key in dict.fromkeys(map(_as_name, used)) if key]
    if {*map(plain, first)} <= {"a", "b"}:
        return "A", "B"
    return first[0], first[1] if len(first) > 1 else "Opponent"


def _rules_in(text: str) -> Rules:
    name, *changes = (each.strip() for each in re.split("[,;]", text.rstrip(".")))
    name, _, target = name.partition(" to ")
    asked: dict[str, object] = {}
    for change in (*filter(None, changes), *[f"target {target}"] * bool(target)):
        field, _, value = re.sub(" ?[=:] ?", " ", change).rpartition(" ")
        field = "target" if field == "to" else re.sub("[ -]", "_", field)
        if field not in RULE_VALUES or field == "preset":
            known = ", ".join(each for each in RULE_VALUES if each != "preset")
            raise ValueError(f"{shown(change)} is no rule and value; the rules are {known}")
        is_number = value.isascii() and value.isdigit()
        asked[field] = int(value) if is_number else _YES_OR_NO.get(value, value[:20])
    return preset(re.sub("[ -]", "_", name)[:20], **asked)


def rules_as_text(rules: Rules) -> str:
    usual, words = PRESETS[rules.preset], {True: "yes", False: "no"}
    values = {each.name: getattr(rules, each.name) for each in fields(rules)}
    changes = (f"{x} {words.get(y, y)}" for x, y in values.items() if y != getattr(usual, x))
    return ", ".join((rules.preset, *changes))


def read_cuts(line: Line | None, players: Players) -> Sequence[Event]:
    if line is None:
        return ()
    cuts: list[Event] = []
    with line.reading():
        for item in plain(line.rest).split(","):
            if not (found := re.fullmatch(r" ?(.+?) (\S+?)(?: at (\d{1,9}))?\*? ?", item)):
                raise ValueError("give each player's card, as in Cut: Ann KD, Bob 8S")
            seat, cards = players.seat_of(found[1]), (read_card(found[2]),)
            cuts.append(
                Event(len(cuts) + 1, "cut_for_deal", seat, cards, position=int(found[3] or 0))
            )
    # Nothing rests on them, so they get no stand-ins.
    return cuts if all(is_whole(card) for cut in cuts for card in cut.cards or ()) else ()


def read_result(line: Line, players: Players) -> Ending:
    winner, reason, scores, target = None, "target", None, players.rules.target
    by: tuple[int, ...] = ()
    items = [each.strip() for each in re.split("[,;]", plain(line.rest).rstrip("."))]
    with line.reading():
        for item in items:
            did = _WHO_DID.fullmatch(item)
            if numbers := re.fullmatch(
                rf"(?:abandoned )?(?:at )?{SCORES}", did[3] if did else item
            ):
                counted_out = players.scores_in(numbers[1], target + BEST_HAND - 1)
                scores = tuple(min(each, target) for each in counted_out)
            elif (did[3] if did else item) not in ("", "abandoned"):
                raise ValueError(f"{shown(item)} is no result; write 121-98, Ann wins")
            if item.startswith("abandoned") and not did:
                reason = "abandoned"
            elif did and did[2].startswith("w"):
                winner, *others = {seat % players.sides for seat in players.seats_of(did[1])}
                if others:
                    raise ValueError("only one side wins")
            elif did:
                reason, by = REASONS.get(did[2], "resigned"), players.seats_of(did[1])
        if scores and (winner is None or reason != "target"):
            players.check_ordered(scores)
        conceding = {seat % players.sides for seat in by}
        if winner in conceding and len(conceding) < players.sides:
            raise ValueError("a side that gives the game up doesn't win it")
        return _completed(Ending(winner, reason, scores, by), players)


def _completed(ending: Ending, players: Players) -> Ending:
    winner, reason, scores, by = ending
    target = players.rules.target
    if reason == "abandoned":
        return ending._replace(winner=None)
    if reason == "target" and scores:
        if scores.count(target) != 1:
            raise ValueError(f"the game is to {target}, so one side has that, unless one resigns")
        out = scores.index(target)
        # People give the winner's score first.
        if winner not in (None, out) and len(scores) == 2:
            return ending._replace(scores=scores[::-1])
        if winner not in (None, out):
            raise ValueError("give the scores in the order of the players")
        winner = out
    if (
        winner is None
        and len(others := {*range(players.sides)} - {x % players.sides for x in by}) == 1
    ):
        (winner,) = others
    if winner is None:
        raise ValueError("say who wins, as in Result: 121-98, Ann wins")
    return ending._replace(winner=winner)
