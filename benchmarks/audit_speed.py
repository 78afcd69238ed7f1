"""Time a cold audit, and a warm `audit --since` on a renamed function, beside a cold scan."""

import argparse
import json
import os
import re
import shutil
import tempfile
from pathlib import Path

from benchmarks.arguments import positive
from benchmarks.programs import COMMENTREE, BenchmarkError, exit_with, run
from benchmarks.repositories import git
from benchmarks.tables import Cell, markdown
from benchmarks.timing import Contender, race

HEADINGS = (
    *("Project", "Commits", "Cold scan (s)", "Cold audit (s)", "Warm --since (s)"),
    *("Audit / scan", "--since / scan"),
)
MOST_FOR_AUDIT, MOST_FOR_SINCE, FEWEST_COMMITS = 3, 0.25, 10_000


def _rename_something(clone: Path) -> None:
    """The removed name makes the audit search the whole tree, which is its slow case."""
    listed = run([*COMMENTREE, "scan", "--format=jsonl", "--no-cache"], cwd=clone).stdout
    units = [json.loads(line) for line in listed.splitlines()]
    for unit in units[len(units) // 2 :]:
        if re.fullmatch(r"[A-Za-z_]{12,}", name := unit["symbol"] or ""):
            file = clone / unit["path"]
            file.write_bytes(file.read_bytes().replace(name.encode(), b"renamed_for_timing"))
            return
    raise BenchmarkError(f"{clone.name} has no commented definition to rename")


def measure(source: Path, jobs: int, rounds: int) -> tuple[list[Cell], bool]:
    with tempfile.TemporaryDirectory() as temporary:
        clone, cold, warm = (Path(temporary, name) for name in ("clone", "cold", "warm"))
        git(Path(temporary), "clone", "--shared", str(source), str(clone))
        _rename_something(clone)
        git(clone, "status")
        commits = int(git(clone, "rev-list", "--count", "HEAD"))

        def contender(cache: Path, *arguments: str) -> Contender:
            command = [*COMMENTREE, *arguments, "--format=json", f"--jobs={jobs}"]
            env = {"COMMENTREE_CACHE_DIR": str(cache)}
            return Contender(command, clone, env, (0, 1), lambda: shutil.rmtree(cold, True))

        scan, audit, since = race(
            contender(cold, "scan"),
            contender(cold, "audit"),
            contender(warm, "audit", "--since=HEAD"),
            rounds=rounds,
        )
    met = (
        audit.median <= MOST_FOR_AUDIT * scan.median and since.median < MOST_FOR_SINCE * scan.median
    )
    times = (scan.median, audit.median, since.median)
    row: list[Cell] = [source.name, commits, *times, audit.ratio_to(scan), since.ratio_to(scan)]
    return row, met and commits >= FEWEST_COMMITS


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clones", nargs="+", type=Path, help="each with 10,000 commits or more")
    parser.add_argument("--rounds", type=positive, default=3, help="timed rounds (default: 3)")
    parser.add_argument("--jobs", type=positive, default=os.cpu_count() or 1)
    arguments = parser.parse_args()
    results = [measure(c.resolve(), arguments.jobs, arguments.rounds) for c in arguments.clones]
    print(markdown(HEADINGS, [row for row, _ in results]))
    return 0 if all(met for _, met in results) else 1


if __name__ == "__main__":
    exit_with(main)
