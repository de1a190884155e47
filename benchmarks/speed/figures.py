"""One line of the report."""

from typing import NamedTuple


class Figure(NamedTuple):
    measure: str
    value: float
    unit: str
    at_most: float | None = None
    note: str = ""

    def __str__(self) -> str:
        verdict = ""
        if self.at_most is not None:
            verdict = f"{'met' if self.value <= self.at_most else 'MISSED'} (≤ {self.at_most:g})"
        value = f"{self.value:,.{0 if self.value >= 100 else 2}f}"
        return f"{self.measure:<52}{value:>7} {self.unit:<9}{verdict:<17}{self.note}".rstrip()
