"""Weigh what `check` names in files that maintainers then trimmed: the words cut, and what stayed.

trims.json lists real commits that shortened and removed comments. For each file at the commit's
parent it has the first line of each such unit, with the words that it lost, and of those kept.
"""

import argparse
import json
import tempfile
from collections.abc import Callable
from pathlib import Path
from statistics import mean

import msgspec

from benchmarks import clean_ups, manual
from benchmarks.clean_ups import Place
from benchmarks.programs import COMMENTREE, exit_with, run
from benchmarks.repositories import git
from benchmarks.tables import Cell, markdown

LIST = Path(__file__).with_name("trims.json")
SET_ASIDE = ("pulp", "holoso", "dittofs", "fluux-messenger", "food4kids")
"""The projects on which no limit was tuned."""
LEAST_OF_CUT, MOST_OF_KEPT = 35, 10


class Choices(msgspec.Struct):
    removed: dict[int, int]
    shortened: dict[int, int]
    kept: list[int]


class Trim(msgspec.Struct):
    repo: str
    commit: str
    files: dict[str, Choices]


class Project(msgspec.Struct):
    cut: dict[Place, int] = {}
    """The number of words that each unit lost."""
    kept: set[Place] = set()

    def shares(self, named: set[Place]) -> list[float]:
        """The percentages of the words cut and of the kept units that lie in the named units."""
        words = sum(lost for place, lost in self.cut.items() if place in named)
        return [100 * words / sum(self.cut.values()), 100 * len(self.kept & named) / len(self.kept)]


def copy_parents(clones: Path, folder: Path) -> dict[str, Project]:
    """Write each file as it was before its trim, in a repository where all of it is new."""
    projects: dict[str, Project] = {}
    for trim in msgspec.json.decode(LIST.read_bytes(), type=list[Trim]):
        project = projects.setdefault(trim.repo.partition("/")[2], Project())
        for path, choices in trim.files.items():
            copy = clean_ups.copy_parent(clones, trim.repo, trim.commit, path, folder)
            lost = choices.removed | choices.shortened
            project.cut |= {(copy, line): words for line, words in lost.items()}
            project.kept |= {(copy, line) for line in choices.kept}
    git(folder, "init")
    return projects


def _by_commentree(folder: Path) -> set[Place]:
    command = [*COMMENTREE, "check", "--format=json", "--no-cache"]
    findings = json.loads(run(command, cwd=folder, accept=(0, 1)).stdout)["findings"]
    return {(site["path"], site["start_line"]) for each in findings for site in each["sites"]}


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.trims", description=__doc__)
    parser.add_argument("clones", type=Path, help="a folder with a git clone at each OWNER/NAME")
    parser.add_argument("--write", action="store_true", help="put the table into the manual")
    given = parser.parse_args()
    checkers: dict[str, Callable[[Path], set[Place]]]
    checkers = {"commentree": _by_commentree, **clean_ups.peers()}
    with tempfile.TemporaryDirectory() as temporary:
        projects = copy_parents(given.clones.resolve(), Path(temporary))
        named = [check(Path(temporary)) for check in checkers.values()]
    shares = {
        name: [share for each in named for share in project.shares(each)]
        for name, project in projects.items()
    }
    means: dict[str, list[float]] = {
        title: [mean(column) for column in zip(*(shares[name] for name in names), strict=True)]
        for title, names in (("Mean of those set aside", SET_ASIDE), ("Mean of all", projects))
    }
    rows: list[list[Cell]] = [
        [name + " (set aside)" * (name in SET_ASIDE), *cells]
        for name, cells in (shares | means).items()
    ]
    headings = [f"{name}: {what} (%)" for name in checkers for what in ("words cut", "kept")]
    print(table := markdown(("Project", *headings), rows))
    if given.write:
        manual.place("trims", table)
    cut, kept, *_ = means["Mean of all"]
    return cut < LEAST_OF_CUT or kept > MOST_OF_KEPT


if __name__ == "__main__":
    exit_with(main)
