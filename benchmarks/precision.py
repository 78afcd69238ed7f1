"""Tally the labels in benchmarks/labels, or draw a sample of a lane's findings to label."""

import argparse
import csv
import json
import random
import sys
from pathlib import Path

from benchmarks.programs import COMMENTREE, BenchmarkError, exit_with, run
from benchmarks.repositories import git
from benchmarks.tables import Cell, markdown

LABELS = Path(__file__).parent / "labels"
COLUMNS = ("project", "commit", "path", "line", "finding", "verdict", "note")
SAMPLE = 50
LEAST_PRECISION, LEAST_FOR_FIX, FEWEST_PROJECTS = 0.9, 0.98, 5

Row = tuple[str, str, str, int, str]


def _findings(lanes: str, clone: Path, commit: str, *options: str) -> set[Row]:
    command = [*COMMENTREE, "audit", f"--lanes={lanes}", "--format=json", "--jobs=1"]
    done = run([*command, f"--rev={commit}", *options], cwd=clone, accept=(0, 1))
    project = f"{clone.parent.name}/{clone.name}"
    sites = ((each["sites"][0], each["id"]) for each in json.loads(done.stdout)["findings"])
    return {(project, commit, site["path"], site["start_line"], id_) for site, id_ in sites}


def _population(lanes: str, clone: Path, changes: int) -> set[Row]:
    """The findings at HEAD, or with `changes` those of each of the latest commits."""
    listing = ("rev-list", f"--max-count={changes}", "--no-merges") if changes else ("rev-parse",)
    rows = set[Row]()
    for commit in git(clone, *listing, "HEAD").decode().split():
        rows |= _findings(lanes, clone, commit, *([f"--since={commit}~"] if changes else []))
    print(f"{clone.name}: {len(rows)} findings", file=sys.stderr)
    return rows


def draw(lanes: str, clones: list[Path], seed: int, changes: int = 0) -> list[Row]:
    """A uniform sample of all the clones' findings."""
    rows = sorted(row for clone in clones for row in _population(lanes, clone.resolve(), changes))
    return sorted(random.Random(seed).sample(rows, min(SAMPLE, len(rows))))


def tally(file: Path) -> tuple[int, int, int]:
    """Projects, findings, and those labelled right."""
    with file.open(encoding="utf-8", newline="") as lines:
        rows = list(csv.DictReader(lines, delimiter="\t"))
    verdicts = [row["verdict"] for row in rows]
    if not rows or not set(verdicts) <= {"right", "wrong"}:
        raise BenchmarkError(f"give each row of {file} the verdict right or wrong")
    return len({row["project"] for row in rows}), len(rows), verdicts.count("right")


def _report() -> int:
    rows: list[list[Cell]] = []
    short = []
    for file in sorted(LABELS.glob("*.tsv")):
        projects, findings, right = tally(file)
        rows.append([file.stem, projects, findings, right, round(100 * right / findings)])
        least = LEAST_FOR_FIX if file.stem == "fix" else LEAST_PRECISION
        if right < least * findings or projects < FEWEST_PROJECTS:
            short.append(file.stem)
    print(markdown(("Lane", "Projects", "Findings read", "Right", "Precision %"), rows))
    for lane in short:
        print(f"{lane}: too many wrong findings, or too few projects", file=sys.stderr)
    return 1 if short else 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lane", nargs="?", help="draw a sample of this lane's findings")
    parser.add_argument("clones", nargs="*", type=Path, metavar="OWNER/NAME", help="git clones")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument(
        "--changes", type=int, default=0, help="audit this many commits, one by one"
    )
    arguments = parser.parse_intermixed_args()
    if arguments.lane is None:
        return _report()
    if not arguments.clones:
        parser.error("name the clones to draw from")
    how = arguments.seed, arguments.changes
    rows = [(*row, "", "") for row in draw(arguments.lane, arguments.clones, *how)]
    csv.writer(sys.stdout, delimiter="\t", lineterminator="\n").writerows([COLUMNS, *rows])
    return 0


if __name__ == "__main__":
    exit_with(main)
