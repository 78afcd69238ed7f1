"""Orders the comments by how likely a change is to have made them false."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

from msgspec import Struct, json

from commentree.checking.lanes.drift.candidates import Candidate, candidates
from commentree.checking.lanes.drift.overview import Overview
from commentree.checking.lanes.drift.signals import Clue, clues_of

WEIGHTS = Path(__file__).with_name("weights.json")
_MOST_EDITS, _MOST_LINES = 6, 20


class Weights(Struct, frozen=True):
    """What `benchmarks.drift_weights` fits."""

    signals: dict[str, float]
    threshold: float
    """The score that a comment needs for the short list."""
    lower_threshold: float
    """The score that it needs for the long one."""


class Ranked(NamedTuple):
    score: float
    candidate: Candidate
    clues: list[Clue]
    """Each has the strength that it adds to the score, and the strongest come first."""


@cache
def weights() -> Weights:
    return json.decode(WEIGHTS.read_bytes(), type=Weights)


def is_sure_of_a_place(candidate: Candidate) -> bool:
    """Whether a small change edited a comment's few lines of code, which is reason enough."""
    if len(candidate.change.edits) > _MOST_EDITS or not candidate.edits_of_its_code:
        return False
    return sum(bool(line.strip()) for line in candidate.code.split("\n")) <= _MOST_LINES


def rank(change: Overview, least: float) -> list[Ranked]:
    """The comments that score at least so much or are sure of a place, the likeliest first."""
    found, weight = [], weights().signals
    for candidate in candidates(change):
        clues = clues_of(candidate)
        adds = {name: weight[name] * clue.strength for name, clue in clues.items()}
        score = sum(adds.values())
        if clues and (score >= least or is_sure_of_a_place(candidate)):
            order = sorted(adds, key=adds.__getitem__, reverse=True)
            weighed = [clues[name]._replace(strength=adds[name]) for name in order]
            found.append(Ranked(score, candidate, weighed))
    return sorted(found, key=lambda each: -each.score)
