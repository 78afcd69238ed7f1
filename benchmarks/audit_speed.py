"""Time a cold audit, and a warm `audit --since` on a renamed function, beside a cold scan."""

import json
import re
import shutil
import tempfile
from pathlib import Path

from benchmarks.packages import home
from benchmarks.programs import COMMENTREE, BenchmarkError, run
from benchmarks.repositories import git
from benchmarks.results import Goal, Result, Trial
from benchmarks.tables import markdown
from benchmarks.timing import Contender, Timing, race

HEADINGS = ("Project", "Commits", "Cold scan (s)", "Cold audit (s)", "Warm --since (s)")
FEWEST_COMMITS = 10_000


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


def _race(source: Path, jobs: int, rounds: int) -> list[Timing]:
    with tempfile.TemporaryDirectory() as temporary:
        clone, cold, warm = (Path(temporary, name) for name in ("clone", "cold", "warm"))
        git(Path(temporary), "clone", "--shared", str(source), str(clone))
        _rename_something(clone)
        git(clone, "status")

        def contender(cache: Path, *arguments: str) -> Contender:
            command = [*COMMENTREE, *arguments, "--format=json", f"--jobs={jobs}"]
            env = {"COMMENTREE_CACHE_DIR": str(cache)}
            return Contender(command, clone, env, (0, 1), lambda: shutil.rmtree(cold, True))

        return race(
            contender(cold, "scan"),
            contender(cold, "audit"),
            contender(warm, "audit", "--since=HEAD"),
            rounds=rounds,
        )


def measure(trial: Trial) -> Result:
    folder = home() / "histories"
    if not (clones := sorted(path.parent for path in folder.glob("*/.git"))):
        raise BenchmarkError(f"clone a project with {FEWEST_COMMITS:,} commits into {folder}")
    rows, goals = [], []
    for clone in clones:
        commits = int(git(clone, "rev-list", "--count", "HEAD"))
        if commits < FEWEST_COMMITS:
            raise BenchmarkError(f"{clone} has under {FEWEST_COMMITS:,} commits")
        scan, audit, since = _race(clone, trial.jobs, trial.few_rounds)
        rows.append((clone.name, commits, scan.median, audit.median, since.median))
        goals.append(Goal(f"Cold `audit` / cold `scan`, {clone.name}", audit.over(scan), 5))
    return Result({"audit": markdown(HEADINGS, rows)}, goals)
