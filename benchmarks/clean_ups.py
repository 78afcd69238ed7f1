"""Count the comments that the lanes name among those that maintainers removed, and those they kept.

clean-ups.json lists real commits that removed comments. For each file at the commit's parent it
has the first lines of the units that the commit removed, and of the unprotected ones that it kept.
"""

import argparse
import json
import re
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

import msgspec

from benchmarks.programs import COMMENTREE, BenchmarkError, exit_with, find, run
from benchmarks.repositories import commit_everything, git
from benchmarks.tables import Cell, markdown

LIST = Path(__file__).with_name("clean-ups.json")
LANES = "noise,restates-code,commented-out-code"
LEAST_OF_REMOVED, MOST_OF_KEPT = 35, 12
HEADINGS = ("Checker", "Removed", "Named", "%", "Kept", "Named", "%")

Place = tuple[str, int]


class Choices(msgspec.Struct):
    removed: list[int]
    kept: list[int]


class CleanUp(msgspec.Struct):
    repo: str
    commit: str
    files: dict[str, Choices]


def copy_parent(clones: Path, repo: str, commit: str, path: str, folder: Path) -> str:
    """Write a file as it was before a commit. Gives its path in the folder."""
    if not (clone := clones / repo).is_dir():
        raise BenchmarkError(f"clone the GitHub repository {repo} to {clone}")
    copy = f"{commit[:8]}/{path}"
    (folder / copy).parent.mkdir(parents=True, exist_ok=True)
    (folder / copy).write_bytes(git(clone, "show", f"{commit}~:{path}"))
    return copy


def _copy_parents(clones: Path, folder: Path) -> tuple[set[Place], set[Place]]:
    """Write each file as it was before its clean-up. Gives the removed and the kept places."""
    removed, kept = set[Place](), set[Place]()
    for clean_up in msgspec.json.decode(LIST.read_bytes(), type=list[CleanUp]):
        for path, choices in clean_up.files.items():
            copy = copy_parent(clones, clean_up.repo, clean_up.commit, path, folder)
            removed |= {(copy, line) for line in choices.removed}
            kept |= {(copy, line) for line in choices.kept}
    commit_everything(folder)
    return removed, kept


def _by_commentree(folder: Path) -> set[Place]:
    command = [*COMMENTREE, "audit", f"--lanes={LANES}", "--format=json", "--all", "--no-cache"]
    findings = json.loads(run(command, cwd=folder, accept=(0, 1)).stdout)["findings"]
    return {(site["path"], site["start_line"]) for each in findings for site in each["sites"]}


def _by_comment_slop(folder: Path) -> set[Place]:
    """A finding on any line of a unit names that unit."""
    said = run(["comment-slop", "--all", "."], cwd=folder, accept=(0, 1, 2)).stderr.decode()
    lines = {
        (path.removeprefix("./"), int(line))
        for path, block in re.findall(r"(?m)^comment-slop: (.+)\n((?: .*\n)+)", said)
        for line in re.findall(r"(?m)^ +L(\d+)", block)
    }
    scanned = run([*COMMENTREE, "scan", "--format=jsonl", "--all", "--no-cache"], cwd=folder)
    return {
        (unit["path"], unit["start_line"])
        for unit in map(json.loads, scanned.stdout.splitlines())
        if any((unit["path"], n) in lines for n in range(unit["start_line"], unit["end_line"] + 1))
    }


def peers() -> dict[str, Callable[[Path], set[Place]]]:
    try:
        find("comment-slop")
    except BenchmarkError:
        print("comment-slop is not installed, and is left out", file=sys.stderr)
        return {}
    return {"comment-slop": _by_comment_slop}


def _percent(named: set[Place], places: set[Place]) -> float:
    return 100 * len(named & places) / len(places)


def _cells(named: set[Place], places: set[Place]) -> list[Cell]:
    return [len(places), len(named & places), _percent(named, places)]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clones", type=Path, help="a folder with a git clone at each OWNER/NAME")
    clones = parser.parse_args().clones.resolve()
    with tempfile.TemporaryDirectory() as temporary:
        removed, kept = _copy_parents(clones, Path(temporary))
        checkers = {"commentree": _by_commentree, **peers()}
        named = {name: check(Path(temporary)) for name, check in checkers.items()}
    rows = [[name, *_cells(each, removed), *_cells(each, kept)] for name, each in named.items()]
    print(markdown(HEADINGS, rows))
    ours = named["commentree"]
    return _percent(ours, removed) < LEAST_OF_REMOVED or _percent(ours, kept) > MOST_OF_KEPT


if __name__ == "__main__":
    exit_with(main)
