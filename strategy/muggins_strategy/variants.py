"""The four ways to deal. Each has lookups of its own."""

from typing import NamedTuple

from muggins_engine import DealShape, Rules, preset


class Variant(NamedTuple):
    name: str
    players: int
    # The usual rules for it: these say which crib flush its lookups were built for.
    rules: Rules

    @property
    def shape(self) -> DealShape:
        return self.rules.deal_shape(self.players)

    @property
    def sides(self) -> int:
        return 3 if self.players == 3 else 2

    def crib_share(self, place: int) -> float:
        """What a point in the crib gains this place on the other side, or on the mean of two."""
        is_ours = (self.players - 1 - place) % self.sides == 0
        return 1 if is_ours else -1 / (self.sides - 1)


VARIANTS = {
    variant.name: variant
    for variant in (
        Variant("six_card", 2, preset("standard")),
        Variant("family_five", 2, preset("family")),
        Variant("three_players", 3, preset("standard")),
        Variant("four_players", 4, preset("standard")),
    )
}


def variant_of(rules: Rules, players: int) -> Variant:
    return VARIANTS[{2: rules.deal, 3: "three_players", 4: "four_players"}[players]]
