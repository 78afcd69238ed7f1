"""Count how often `check` speaks or fails on the ordinary commits of clones that you supply."""

import argparse
import sys
from collections import Counter
from pathlib import Path

from benchmarks import manual
from benchmarks.arguments import positive
from benchmarks.programs import exit_with
from benchmarks.repositories import git
from benchmarks.tables import Cell, markdown
from commentree.report import excerpt
from commentree.service.check import check

HEADINGS = ("Project", "Commits", "Silent", "Only warnings", "Failed")
MOST_FAILED, FEWEST_SILENT = 0.05, 0.75


def _outcomes(clone: Path, commits: int, skip: int) -> Counter[str]:
    """A commit counts if it has one parent and changes a file that `check` reads."""
    outcomes = Counter[str]()
    listed = git(clone, "rev-list", "--min-parents=1", "--max-parents=1", f"--skip={skip}", "HEAD")
    for commit in listed.decode().split():
        report = check(folder=str(clone), since=f"{commit}~", rev=commit, jobs=1)
        if not report.files:
            continue
        levels = {finding.level for finding in report.findings}
        outcomes["failed" if "error" in levels else "warned" if levels else "silent"] += 1
        for finding in report.findings:
            lines = excerpt.text(finding, lambda path, _: path, lambda text, _: text)
            print(f"{clone.name} {commit[:10]}", "\n".join(lines), file=sys.stderr)
        if outcomes.total() == commits:
            break
    return outcomes


def _row(name: str, outcomes: Counter[str]) -> tuple[Cell, ...]:
    return name, outcomes.total(), outcomes["silent"], outcomes["warned"], outcomes["failed"]


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.quiet", description=__doc__)
    parser.add_argument("clones", nargs="+", type=Path, metavar="CLONE")
    parser.add_argument("--commits", type=positive, default=20, help="of each (default: 20)")
    parser.add_argument("--skip", type=int, default=0, help="pass over so many recent commits")
    parser.add_argument("--write", action="store_true", help="put the table into the manual")
    given = parser.parse_args()
    by_name = {c.resolve().name: _outcomes(c, given.commits, given.skip) for c in given.clones}
    total = sum(by_name.values(), Counter[str]())
    table = markdown(HEADINGS, [_row(*each) for each in [*by_name.items(), ("All", total)]])
    print(table)
    if given.write:
        manual.place("quiet", table)
    size = total.total()
    return total["failed"] > MOST_FAILED * size or total["silent"] < FEWEST_SILENT * size


if __name__ == "__main__":
    exit_with(main)
