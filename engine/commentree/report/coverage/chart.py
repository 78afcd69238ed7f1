"""Lays out a line chart. Positions are percentages, so that it fits any width."""

from collections.abc import Sequence
from itertools import count
from math import ceil, floor

from msgspec import Struct


class Dot(Struct, frozen=True):
    index: int
    x: float
    y: float


class Tick(Struct, frozen=True):
    value: int
    y: float


class Chart(Struct, frozen=True):
    dots: list[Dot]
    ticks: list[Tick]

    @property
    def line(self) -> str:
        return " ".join(f"{dot.x},{dot.y}" for dot in self.dots)


def chart(values: Sequence[int | None], least_step: int = 1) -> Chart:
    """A dot for each value that is known, between lines at round values."""
    known = {index: value for index, value in enumerate(values) if value is not None}
    least, most = min(known.values(), default=0), max(known.values(), default=0)
    steps = (least_step * digit * 10**power for power in count() for digit in (1, 2, 5))
    step: int = next(step for step in steps if most - least <= 3 * step)
    low, high = step * floor(least / step), step * ceil(most / step)
    if low == high:
        low, high = (low - step, high) if low else (low, step)

    def x(index: int) -> float:
        return round(100 * index / (len(values) - 1), 2) if values[1:] else 50

    def y(value: int) -> float:
        return round(100 * (high - value) / (high - low), 2)

    dots = [Dot(index, x(index), y(value)) for index, value in known.items()]
    return Chart(dots, [Tick(value, y(value)) for value in range(low, high + 1, step)])
