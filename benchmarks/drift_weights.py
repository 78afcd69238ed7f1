"""Fit the weights and thresholds of `drift` to the tuning commits, and write them."""

import argparse
import sys
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from msgspec import json
from sklearn.linear_model import LogisticRegression

from benchmarks.culprits import Place, places
from benchmarks.programs import exit_with
from commentree.checking.examining import for_lanes
from commentree.checking.lanes.drift import LANE, ranking
from commentree.checking.lanes.drift.candidates import candidates
from commentree.checking.lanes.drift.detector import overview_of
from commentree.checking.lanes.drift.signals import SIGNALS, clues_of
from commentree.checking.levels import Levels
from commentree.checking.run import Run
from commentree.corpus.change import Change, Pairing
from commentree.corpus.options import Options
from commentree.corpus.reader import Reader
from commentree.corpus.revision import Revision

NAMES = [signal.__name__ for signal in SIGNALS]
FALSE_COUNTS = 5
"""A false comment counts as so many that hold, since those are a thousand times as many."""


class Budget(NamedTuple):
    """The places on a list, and how many an ordinary commit may fill on average."""

    places: int
    mean: float


SHORT, LONG = Budget(5, 1.25), Budget(10, 6)


class Row(NamedTuple):
    """A candidate."""

    strengths: list[float]
    is_sure_of_a_place: bool
    is_false: bool


def rows_of(place: Place) -> list[Row]:
    print(place.clone.name, place.commit[:9], file=sys.stderr)
    disk, options = Revision.around(str(place.clone)), Options(jobs=1)
    with Reader(options) as reader, closing(disk):
        change = Change(disk.named(f"{place.commit}^"), disk.at(place.commit))
        run = Run(reader, Levels("check", [LANE.name]), change.after, change, blames=True)
        run.pairing = Pairing(reader, change, for_lanes([LANE], options, is_compared=True))
        (notes,) = run.take_notes(run.pairing.later.values())
        overview, _ = overview_of(notes)
    return [
        Row(
            [clues[name].strength if name in clues else 0 for name in NAMES],
            ranking.is_sure_of_a_place(each),
            place.is_at(each.file.path, each.comment.lines.first, each.comment.lines.last),
        )
        for each in candidates(overview)
        if (clues := clues_of(each))
    ]


def fit(rows: list[Row]) -> list[float]:
    model = LogisticRegression(C=0.7, class_weight={True: FALSE_COUNTS, False: 1}, max_iter=1000)
    model.fit([row.strengths for row in rows], [row.is_false for row in rows])
    return [round(float(weight), 2) for weight in model.coef_[0]]


def threshold(ordinary: list[list[Row]], weights: list[float], budget: Budget) -> float:
    """The lowest score that keeps the lists of the ordinary commits within the budget."""
    free, scores = round(budget.mean * len(ordinary)), list[float]()
    for rows in ordinary:
        sure = min(sum(row.is_sure_of_a_place for row in rows), budget.places)
        others = (row.strengths for row in rows if not row.is_sure_of_a_place)
        own = [sum(w * s for w, s in zip(weights, each, strict=True)) for each in others]
        scores += sorted(own, reverse=True)[: budget.places - sure]
        free -= sure
    return round(sorted(scores, reverse=True)[:free][-1], 2)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clones", type=Path, help="a folder with a full clone at each OWNER/NAME")
    clones = parser.parse_args().clones
    culprits, ordinary = (
        [rows_of(place) for place in places(name, "tuning", clones)]
        for name in ("culprits", "ordinary")
    )
    weights = fit([row for rows in culprits + ordinary for row in rows])
    short, long = (threshold(ordinary, weights, budget) for budget in (SHORT, LONG))
    fitted = ranking.Weights(dict(zip(NAMES, weights, strict=True)), short, long)
    ranking.WEIGHTS.write_bytes(text := json.format(json.encode(fitted)) + b"\n")
    print(text.decode(), end="")
    return 0


if __name__ == "__main__":
    exit_with(main)
