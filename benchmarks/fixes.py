"""Run `audit --fix` on copies of some clones, and draw a uniform sample of its removals to label.

It prints the rows for benchmarks/labels/fix.tsv. The sheet shows each removal amid the others in
its file, and nothing of why it was made. `benchmarks.precision` tallies the labels.
"""

import argparse
import csv
import random
import re
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from benchmarks.clean_ups import LANES
from benchmarks.programs import COMMENTREE, exit_with, run
from benchmarks.repositories import git

SAMPLE, CONTEXT = 100, 25
COLUMNS = ("project", "commit", "path", "line", "verdict", "note")
QUESTION = """\
# Removals to label

A tool removed comments. In each diff below, `-` marks a line that it removed and `+` one that it
wrote. Judge the removal marked `>`, in the code as all the removals leave it. It is `wrong` if it
loses information or leaves the code worse, and else `right`. Code is worse if, for instance, a
series or a set of sibling labels has a gap, a sentence is cut, a block is left empty, or a comment
that stays now misleads. Git keeps commented-out code.
"""


class Removal(NamedTuple):
    project: str
    commit: str
    path: str
    line: int
    diff: str


def _hunks(diff: list[str]) -> Iterator[tuple[int, str]]:
    """The first line of each run of removed lines in a whole file's diff, and the diff near it."""
    number = 0
    for index, line in enumerate(diff):
        number += not line.startswith("+")
        if line.startswith("-") and not (index and diff[index - 1].startswith("-")):
            end = next((i for i in range(index, len(diff)) if diff[i][:1] != "-"), len(diff))
            marked = [f">{each[1:]}" for each in diff[index:end]]
            shown = diff[max(0, index - CONTEXT) : index] + marked + diff[end : end + CONTEXT]
            yield number, "\n".join(each[:160] for each in shown)


def removals(clone: Path) -> Iterator[Removal]:
    project = f"{clone.parent.name}/{clone.name}"
    with tempfile.TemporaryDirectory() as temporary:
        copy = Path(temporary)
        git(copy, "clone", "--quiet", "--shared", str(clone), ".")
        commit = git(copy, "rev-parse", "HEAD").decode().strip()
        fix = [*COMMENTREE, "audit", f"--lanes={LANES}", "--fix", "--jobs=1"]
        run(fix, cwd=copy, accept=(0, 1))
        for path in git(copy, "diff", "--name-only", "-z").decode().split("\0")[:-1]:
            whole = git(copy, "diff", "--unified=1000000", "--", path).decode(errors="replace")
            lines = re.split(r"(?m)^@@.*\n", whole)[1].split("\n")
            yield from (Removal(project, commit, path, *hunk) for hunk in _hunks(lines))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sheet", type=Path, help="the Markdown file to write for the labeller")
    parser.add_argument("clones", nargs="+", type=Path, metavar="OWNER/NAME", help="git clones")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    population: list[Removal] = []
    for clone in arguments.clones:
        found = list(removals(clone.resolve()))
        print(f"{clone.name}: {len(found)} removals", file=sys.stderr)
        population += found
    size = min(SAMPLE, len(population))
    sample = sorted(random.Random(arguments.seed).sample(sorted(population), size))
    sections = (
        f"\n## {number}. {each.path}:{each.line}\n\n````diff\n{each.diff}\n````\n"
        for number, each in enumerate(sample, 1)
    )
    arguments.sheet.write_text(QUESTION + "".join(sections), encoding="utf-8")
    rows = [(each.project, each.commit, each.path, each.line, "", "") for each in sample]
    csv.writer(sys.stdout, delimiter="\t", lineterminator="\n").writerows([COLUMNS, *rows])
    return 0


if __name__ == "__main__":
    exit_with(main)
