"""Checking a game's transcript. Reading it has already counted its cards, and noted any slip."""

from collections.abc import Iterator

from muggins_engine import Transcript, TranscriptDeal

from ..terminal import counted, shown_name
from .findings import Finding, Mismatch, Uncheckable
from .seeds import check_commitment, check_entropy
from .written_cards import check_cuts, check_deal

_KEPT = 4


def audit_transcript(
    transcript: Transcript, noted: str | None, own_entropy: str | None
) -> Iterator[Finding]:
    """Raises Uncheckable, after all that can be checked, unless that is the whole game."""
    headers = transcript.headers
    seed, is_practice = headers.get("seed"), headers.get("practice", "no").lower() != "no"
    if seed:
        published = headers.get("commitment")
        yield from check_commitment(seed, published and published.lower(), noted)
    if seed and not is_practice:
        yield from _check_shuffle(transcript, seed, own_entropy)
    yield from _check_scores(transcript)

    gaps = [*_gaps_in(transcript)]
    if is_practice:
        gaps.insert(0, "the shuffle, since the host of a practice game could choose the cards")
    elif not seed:
        gaps.insert(0, "the shuffle, since there is no Seed line")
    elif not (noted or headers.get("commitment")):
        gaps.insert(0, "the seed, since there is no Commitment line")
    if gaps:
        raise Uncheckable("; ".join(gaps))


def _check_shuffle(transcript: Transcript, seed: str, own_entropy: str | None) -> Iterator[Finding]:
    entropy, deals, cuts = transcript.headers.get("entropy", ""), transcript.deals, transcript.cuts
    yield from check_entropy(entropy, own_entropy, has_cut=bool(cuts), is_alone=False)
    if deals and deals[0].number == 1 and any(deals[0].scores or ()):
        raise Mismatch(f"line {deals[0].line}: only a practice game starts above 0")
    if cuts:
        check_cuts(transcript, seed)
        yield Finding(True, f"{counted(len(cuts), 'cut')} for deal.")
    elif deals:
        yield Finding(False, "There is no cut for deal, so the first dealer is taken on trust.")
    for deal in deals:
        check_deal(transcript, deal, seed, entropy)
    yield Finding(True, f"The cards of {counted(len(deals), 'deal')} follow from the seed.")
    for seat, name in enumerate(transcript.names):
        places = [x.position for x in transcript.events if x.seat == seat and x.position]
        if places:
            at = ", ".join(map(str, places))
            yield Finding(False, f"{shown_name(name)} is on record as cutting at {at}.")


def _check_scores(transcript: Transcript) -> Iterator[Finding]:
    if transcript.notes:
        slips = (f"line {note.line}: {note.text.removesuffix('.')}" for note in transcript.notes)
        raise Mismatch("; ".join(slips))
    rules, ending = transcript.rules, transcript.ending
    scored = [event for event in transcript.events if event.type == "scored"]
    if not rules.muggins and any(event.source == "muggins" for event in scored):
        raise Mismatch("muggins is called, but these rules have none")
    _check_winner(transcript)
    yield Finding(True, "Every move that is written is legal, and no score is against the cards.")
    if missed := sum(x.points or 0 for x in transcript.events if x.type == "missed"):
        yield Finding(False, f"It has {counted(missed, 'point')} that nobody counted.")
    yield Finding(False, f"The rules are on record as {rules.preset} to {rules.target}.")
    if ending and ending.reason != "target":
        yield Finding(False, f"How it ended ({ending.reason}) is taken from the record.")


def _check_winner(transcript: Transcript) -> None:
    ending, target = transcript.ending, transcript.rules.target
    if ending is None:
        return
    sides = 3 if len(transcript.names) == 3 else 2
    pegged = [event for event in transcript.events if event.type == "scored"]
    out = (pegged[-1].seat or 0) % sides if pegged and pegged[-1].score == target else None
    if out is not None and (ending.winner, ending.reason) != (out, "target"):
        name = shown_name(transcript.names[out])
        raise Mismatch(f"the result is not that {name} wins, who has reached {target}")
    # If every side is late, one of them wins all the same.
    if ending.winner in (losers := {seat % sides for seat in ending.by}) and len(losers) < sides:
        raise Mismatch("the result gives the game to the side that gave it up")
    is_counted_out = transcript.deals and _is_whole(transcript.deals[-1], transcript)
    is_known = is_counted_out and transcript.is_exact and pegged and pegged[-1].score is not None
    if out is None and ending.reason == "target" and is_known and not _lacks_deals(transcript):
        raise Mismatch(f"the result has a winner, but nobody has reached {target}")


def _gaps_in(transcript: Transcript) -> Iterator[str]:
    if not transcript.is_exact:
        yield "the cards and suits that are not written, and what they scored"
    if _lacks_deals(transcript):
        yield "the deals that are not written"
    if partial := [str(x.number) for x in transcript.deals if not _is_whole(x, transcript)]:
        deals = f"deal{'s' * (len(partial) > 1)} {', '.join(partial)}"
        yield f"the score in {deals}, where not all is written that it rests on"
    if transcript.ending is None:
        yield "the result, since the game is not written to its end"


def _lacks_deals(transcript: Transcript) -> bool:
    deals, ending = transcript.deals, transcript.ending
    if not deals:
        return ending is not None and (ending.reason == "target" or any(ending.scores or ()))
    return deals[-1].number != len(deals)


def _is_whole(deal: TranscriptDeal, transcript: Transcript) -> bool:
    """Whether it is written to its end, or to the game's, with the score known throughout."""
    scores = [event.score for event in deal.events if event.type == "scored"]
    if deal.scores is None or None in scores:
        return False
    ending = transcript.ending if deal is transcript.deals[-1] else None
    if ending and (ending.reason != "target" or transcript.rules.target in scores):
        return True
    return sum(event.type == "played" for event in deal.events) == _KEPT * len(transcript.names)
