"""The shape that the timed benchmarks share: each has a function `measure(trial) -> Result`."""

from msgspec import Struct


class Trial(Struct, frozen=True):
    rounds: int
    jobs: int

    @property
    def few_rounds(self) -> int:
        """For commands that take many seconds."""
        return min(self.rounds, 3)


class Goal(Struct, frozen=True):
    """A figure that should not pass its limit."""

    name: str
    value: float
    limit: float

    @property
    def verdict(self) -> str:
        if self.value <= self.limit:
            return "met"
        return f"missed by {self.value / self.limit - 1:.0%}" if self.limit else "missed"


class Duel(Struct, frozen=True):
    """A pair of bars in the chart."""

    work: str
    seconds: float
    peer: str
    peer_seconds: float


class Result(Struct, frozen=True):
    tables: dict[str, str]
    """Markdown, by the name of its place in the manual."""
    goals: list[Goal] = []
    duels: list[Duel] = []
    conditions: str = ""
