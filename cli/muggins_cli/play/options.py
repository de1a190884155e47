"""What `muggins play` was asked for."""

from typing import NamedTuple


class PlayOptions(NamedTuple):
    seats: tuple[str, ...]
    invited: tuple[str, ...]
    code: str | None
    name: str | None
    preset: str | None
    target: int | None
    count: str | None  # type: ignore[assignment]
    muggins: bool | None
    seed: str | None
    url: str | None
    lists_games: bool
    resume: str | None
    token: str | None
    key: str | None
    pause: float
    seek: bool
    rated: bool
    min_rating: int | None
    max_rating: int | None
    bots: bool
    clock: int | None
    # A game's id, or "" to choose one.
    watch: str | None

    @property
    def rules(self) -> dict[str, object]:
        return {"preset": self.preset, "target": self.target, "muggins": self.muggins}
