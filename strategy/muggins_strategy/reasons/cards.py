"""Reasons for cards in the play."""

from muggins_engine import DECK, Card, count_of, say_play, score_play, value_of

from ..pegging import PlayChoice
from ..phrases import any_of, listed, spoken
from ..positions import PlayPosition
from ..ranks import MAX_COUNT
from ..sight import retrace
from .comparing import Edge, the_odds, verdict
from .guards import guarded

_PAIRS = {2: "a pair", 6: "three of a kind", 12: "four of a kind"}
_OTHER_SCORES = {"fifteen": "fifteen", "thirty_one": "31", "run": "a run"}


def net_pegging(position: PlayPosition, choice: PlayChoice) -> float:
    return choice.mine - choice.theirs / (position.seating.variant.sides - 1)


def why_play(position: PlayPosition, choice: PlayChoice, rival: PlayChoice | None) -> str:
    pile, needs = (*position.pile, choice.card), position.seating.needs
    count, scored = count_of(pile), score_play(pile)
    does = f"pegs {say_play(scored, count).lower()}" if scored else f"makes the count {count}"
    opening = f"Play {_name(position, choice)}: it {does}"
    if needs and choice.points_now >= needs.mine:
        return f"{opening}, and wins the game."
    if rival is None:
        only = "It is your only choice." if len(position.hand) > 1 else "It is your only card."
        return f"{opening}. {_what_can_follow(position, choice.card)} {only}"
    if needs and rival.points_now >= needs.mine:
        return f"{opening}. But {_name(position, rival)} wins the game at once."

    better, worse = (choice, rival) if choice.value >= rival.value else (rival, choice)
    edge = Edge(
        _name(position, rival),
        choice.value - rival.value,
        (choice.win_chance, rival.win_chance),
        _merits(position, better, worse, name_the_risk=better is choice),
    )
    if guard := _guard(edge, better, worse, is_better=better is choice):
        return f"{opening}. {guard}{the_odds(edge)}"
    return f"{opening}. {_what_can_follow(position, choice.card)} {verdict(edge)}"


def _name(position: PlayPosition, choice: PlayChoice) -> str:
    return spoken([choice.card], suited=position.seating.suited)


def _merits(
    position: PlayPosition, better: PlayChoice, worse: PlayChoice, *, name_the_risk: bool
) -> dict[str, float]:
    now = better.points_now - worse.points_now
    safety = (worse.risk - better.risk) / (position.seating.variant.sides - 1)
    later = net_pegging(position, better) - net_pegging(position, worse) - now - safety
    safer = "gives the next player less to score on"
    if name_the_risk and safety > 0 and (offered := _offered(position, worse.card)):
        safer = f"is safer: after that card they could make {offered}"
    return {"pegs more at once": now, safer: safety, "does better later in the play": later}


def _guard(edge: Edge, better: PlayChoice, worse: PlayChoice, *, is_better: bool) -> str | None:
    if not (better.ending and worse.ending and (found := guarded(better.ending, worse.ending))):
        return None
    holdings, is_sure = found
    if is_better:
        harm = "beat" if is_sure else "do more harm to"
        guard = f"It guards against {holdings}, which would {harm} {edge.rival}."
    else:
        harm = "loses to" if is_sure else "does worse against"
        guard = f"It {harm} {holdings}, which {edge.rival} guards against."
    if not (price := guarded(worse.ending, better.ending)):
        return guard
    which = "That card" if is_better else "This card"
    return f"{guard} {which} does better against {price[0]}, but that counts for less."


def _what_can_follow(position: PlayPosition, card: Card) -> str:
    played, room = position.played_with(card), MAX_COUNT - count_of((*position.pile, card))
    if all(len(cards) == 4 for cards in played):
        return "It ends the play" + (", and pegs one for last card." if room else ".")
    if not room:
        return "The count starts again."
    if len(played[(position.seating.place + 1) % position.seating.players]) == 4:
        return "The next player has no cards left."
    if not _replies(position, card):
        return "The next player can't play on it."
    if offered := _offered(position, card):
        return f"The next player could make {offered}."
    return "The next player can't make fifteen, 31, a pair or a run on it."


def _replies(position: PlayPosition, card: Card) -> list[Card]:
    """A card of each rank that the next seat might still hold and could play on this one."""
    following = (position.seating.place + 1) % position.seating.players
    # A seat that has said go holds nothing that would have fitted then.
    ruled_out = retrace(position.played_with(card)).lowest[following]
    seen, room = set(position.seen), MAX_COUNT - count_of((*position.pile, card))
    fitting = (each for each in DECK if each not in seen and ruled_out < value_of(each) <= room)
    return [*{each[0]: each for each in fitting}.values()]


def _offered(position: PlayPosition, card: Card) -> str:
    ranks: dict[str, list[str]] = {}
    for reply in _replies(position, card):
        for each in score_play((*position.pile, card, reply)):
            score = _PAIRS[each.points] if each.kind == "pair" else _OTHER_SCORES[each.kind]
            ranks.setdefault(score, []).append(reply[0])
    return ", or ".join(f"{score} with {listed(any_of(ranks[score]), 'or')}" for score in ranks)
