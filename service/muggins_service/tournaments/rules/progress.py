"""What follows from the games that have ended and the entrants who have gone."""

from collections.abc import Container, Mapping
from typing import NamedTuple

from .knockout import usual_qualifiers
from .pairings import Pairing, Score
from .scorecards import Placed, standings


class Playoff(NamedTuple):
    # None for the top quarter.
    qualifiers: int | None = None
    best_of: int = 1


class Draw(NamedTuple):
    """Who plays, and all their pairings so far."""

    field: tuple[int, ...]
    pairings: tuple[Pairing, ...]

    def _left(self, withdrawn: Container[int]) -> list[Placed]:
        return [x for x in standings(*self) if x.scorecard.entrant not in withdrawn]

    def _places_in(self, playoff: Playoff) -> int:
        return playoff.qualifiers or usual_qualifiers(len(self.field))

    def qualifiers(self, playoff: Playoff, withdrawn: Container[int]) -> list[int]:
        return [x.scorecard.entrant for x in self._left(withdrawn)[: self._places_in(playoff)]]

    def tiebreaks(self, playoff: Playoff | None, withdrawn: Container[int]) -> list[Pairing]:
        """A round among those level for the title, or for the playoff's last place, if any are.

        Each game puts one out, and the best seeds sit out where there is no need for all to play.
        """
        left, places = self._left(withdrawn), self._places_in(playoff) if playoff else 1
        if len(left) <= places or not (playoff or (left[0].place == 1 and left[0].scorecard.wins)):
            return []
        last = left[places - 1].place
        level = [x.scorecard.entrant for x in left if x.place == last]
        too_many = sum(x.place <= last for x in left) - places
        games, number = min(too_many, len(level) // 2), max(x.round for x in self.pairings) + 1
        playing = level[len(level) - 2 * games :]
        return [
            Pairing(number, (playing[n], playing[-1 - n]), best_of=1, is_tiebreak=True)
            for n in range(games)
        ]

    def winner(self, withdrawn: Container[int]) -> int | None:
        """Once every pairing is over. Nobody wins who has not won a game."""
        final = self.pairings[-1]
        if final.is_knockout:
            is_deserted = final.winner in withdrawn and final.scores[-1].winner is None
            return None if is_deserted or not self._has_won_a_game(final.winner) else final.winner
        # Going home costs only the games that are left, and a place in a tiebreak.
        first = [x.scorecard.entrant for x in standings(*self) if x.place == 1]
        winner, *others = [x for x in first if x not in withdrawn] or first
        return winner if not others and self._has_won_a_game(winner) else None

    def _has_won_a_game(self, entrant: int | None) -> bool:
        return any(
            wins and each == entrant
            for pairing in self.pairings
            for each, wins in zip(pairing.entrants, pairing.wins, strict=True)
        )


def decided(pairing: Pairing, withdrawn: Container[int], seeds: Mapping[int, int]) -> Pairing:
    """With the forfeits of those who have gone. The same pairing if it has another game to play."""
    pair = [entrant for entrant in pairing.entrants if entrant is not None]
    staying = [place for place in (0, 1) if pair[place] not in withdrawn]
    while True:
        if max(wins := pairing.wins) > pairing.best_of // 2:
            return pairing._replace(is_over=True, winner=pair[wins[1] > wins[0]])
        if pairing.scores and pairing.scores[-1].winner is None:
            eligible = [pair[place] for place in staying] or pair
            going_on = min(eligible, key=seeds.__getitem__) if pairing.is_knockout else None
            going_on = eligible[0] if pairing.is_tiebreak else going_on
            return pairing._replace(is_over=True, winner=going_on)
        if len(staying) == 2:
            return pairing
        pairing = pairing._replace(scores=(*pairing.scores, Score(staying[0] if staying else None)))
