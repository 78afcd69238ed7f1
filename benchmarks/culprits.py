"""Count the comments that `check` names on the commits that made them false, beside its peers."""

import argparse
import csv
import json
import re
import sys
import tempfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from statistics import mean
from typing import NamedTuple

import commentree
from benchmarks import manual
from benchmarks.programs import BenchmarkError, exit_with, run
from benchmarks.repositories import git
from benchmarks.tables import Cell, markdown
from commentree.service.check import Finding, check

PLACES = Path(__file__).parent / "places"
LANES = ("default", "drift")
GROUNDED_READS = {".py", ".js", ".jsx", ".ts", ".tsx", ".go", ".c", ".h"}
DEFAULT, SHORT, LONG = "Default lanes", "With `drift`", "With the longer list"


class Place(NamedTuple):
    """A commit. Unless it is an ordinary one, it made the comment at `path` and `line` false."""

    clone: Path
    commit: str
    path: str = ""
    line: int = 0
    kind: str = ""
    where: str = ""

    def is_at(self, path: str, first: int, last: int) -> bool:
        return path == self.path and first <= self.line <= last

    def is_among(self, findings: Iterable[Finding]) -> bool:
        sites = (site for finding in findings for site in finding.sites)
        return any(self.is_at(site.path, site.start_line, site.end_line) for site in sites)


def places(name: str, group: str, clones: Path) -> list[Place]:
    """Those of `culprits` or `ordinary` that are in the set `tuning` or `held-out`."""
    with (PLACES / f"{name}.tsv").open(encoding="utf-8", newline="") as lines:
        rows = [row for row in csv.DictReader(lines, delimiter="\t") if row["set"] == group]
    if missing := sorted(
        {row["project"] for row in rows if not (clones / row["project"]).is_dir()}
    ):
        raise BenchmarkError(f"clone these into {clones}: {', '.join(missing)}")
    return [
        Place(
            (clones / row["project"]).resolve(),
            row["commit"],
            row.get("path", ""),
            int(row.get("line", 0)),
            row.get("kind", ""),
            row.get("where", ""),
        )
        for row in rows
    ]


def findings_on(place: Place) -> dict[str, list[Finding]]:
    """What each way to run `check` reports on a commit."""
    short, long = (
        check(
            folder=str(place.clone),
            lanes=LANES,
            shortlist=size,
            rev=place.commit,
            since=f"{place.commit}^",
            jobs=1,
        ).findings
        for size in ("short", "long")
    )
    return {DEFAULT: [each for each in short if not each.rank], SHORT: short, LONG: long}


def _by_grounded(folder: Path, path: str) -> list[int]:
    if Path(path).suffix not in GROUNDED_READS:
        return []
    command = ["grounded", "scan", "--format=json", "--fail-on=never", "--jobs=1", path]
    said = json.loads(run(command, cwd=folder).stdout)
    return [finding["line"] for finding in said if finding["path"] == path]


def _by_comment_slop(folder: Path, path: str) -> list[int]:
    said = run(["comment-slop", "--all", path], cwd=folder, accept=(0, 1, 2)).stderr.decode()
    return [int(line) for line in re.findall(r"(?m)^ +L(\d+)", said)]


PEERS: dict[str, Callable[[Path, str], list[int]]] = {
    "grounded-lint": _by_grounded,
    "comment-slop": _by_comment_slop,
}
"""Each gives the lines of all its findings in one file of a checkout, whatever changed."""


def _peers_naming(place: Place, scratch: Path) -> Iterator[str]:
    """Any finding on any line of the comment counts."""
    folder = scratch / place.clone.parent.name / place.clone.name
    if not folder.exists():
        git(scratch, "clone", "--shared", "--no-checkout", str(place.clone), str(folder))
    git(folder, "checkout", "--force", "--detach", place.commit)
    units = commentree.scan([str(folder / place.path)], jobs=1)
    own = [unit for unit in units if unit.start_line <= place.line <= unit.end_line]
    for name, lines_by in PEERS.items():
        lines = lines_by(folder, place.path)
        if any(unit.start_line <= line <= unit.end_line for unit in own for line in lines):
            yield name


def _recall(named: dict[Place, set[str]], columns: Sequence[str]) -> str:
    groups = {"All": list(named)}
    for place in sorted(named, key=lambda place: place.kind):
        groups.setdefault(f"Kind: {place.kind}", []).append(place)
    for place in sorted(named, key=lambda place: place.where):
        groups.setdefault(f"Edit in: {place.where}", []).append(place)
    rows: list[list[Cell]] = [
        [name, len(own), *(sum(column in named[place] for place in own) for column in columns)]
        for name, own in groups.items()
    ]
    return markdown(("Comments made false", "Number", *columns), rows)


def _lengths(reports: Sequence[dict[str, list[Finding]]]) -> str:
    rows: list[list[Cell]] = []
    for name in (SHORT, LONG):
        lengths = [sum(bool(each.rank) for each in report[name]) for report in reports]
        rows.append([name, len(lengths), lengths.count(0), f"{mean(lengths):.2f}"])
    return markdown(("Ordinary commits", "Number", "Empty lists", "Mean entries"), rows)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clones", type=Path, help="a folder with a full clone at each OWNER/NAME")
    parser.add_argument("--set", choices=("held-out", "tuning"), default="held-out")
    parser.add_argument("--no-peers", action="store_true", help="they take most of the time")
    arguments = parser.parse_args()
    named: dict[Place, set[str]] = {}
    with tempfile.TemporaryDirectory() as scratch:
        for place in places("culprits", arguments.set, arguments.clones):
            named[place] = {way for way, own in findings_on(place).items() if place.is_among(own)}
            named[place].update(() if arguments.no_peers else _peers_naming(place, Path(scratch)))
            print(place.commit[:9], place.path, *sorted(named[place]), sep="  ", file=sys.stderr)
    ordinary = [findings_on(place) for place in places("ordinary", arguments.set, arguments.clones)]
    columns = (DEFAULT, SHORT, LONG, *(() if arguments.no_peers else PEERS))
    print(tables := f"{_recall(named, columns)}\n\n{_lengths(ordinary)}")
    if arguments.set == "held-out" and not arguments.no_peers:
        manual.place("culprits", tables)
    return 0


if __name__ == "__main__":
    exit_with(main)
