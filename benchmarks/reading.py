"""Have a model answer the prompts of `check --ask` blind, and count what it found."""

import argparse
import csv
import random
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from msgspec import Struct

from benchmarks import manual
from benchmarks.culprits import Place, places
from benchmarks.programs import BenchmarkError, exit_with
from benchmarks.tables import Cell, markdown
from commentree.passes import json_lines
from commentree.report.prompt import prompt
from commentree.service.check import Finding, check

LABELS = Path(__file__).parent / "labels" / "reading" / "verdicts.tsv"
SHEET_BYTES = 90_000


class Row(NamedTuple):
    """One entry of a prompt. A commit whose list is empty has one row, with no finding."""

    project: str
    commit: str
    group: str
    """`culprit` or `ordinary`."""
    path: str = ""
    line: str = ""
    finding: str = ""
    mended: str = ""
    """`yes` for the comment that the maintainers later corrected."""
    verdict: str = ""
    reason: str = ""
    review: str = ""
    """`right` or `wrong`: a second reading of a `false` on any other comment."""


class Answer(Struct):
    id: str
    verdict: str
    reason: str = ""


def _load(path: Path) -> list[Row]:
    with path.open(encoding="utf-8", newline="") as lines:
        return [Row(**row) for row in csv.DictReader(lines, delimiter="\t")]


def _save(rows: Sequence[Row], path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("w", encoding="utf-8", newline="") as lines:
        csv.writer(lines, delimiter="\t", lineterminator="\n").writerows([Row._fields, *rows])


def _listed(place: Place) -> list[Finding]:
    """The list of `check --lanes drift --ask`, so that no other lane takes a comment off it."""
    folder, rev = str(place.clone), place.commit
    return check(
        folder=folder, lanes=["drift"], shortlist="long", rev=rev, since=f"{rev}^", jobs=1
    ).findings


def _rows(place: Place, listed: Sequence[Finding]) -> list[Row]:
    project = f"{place.clone.parent.name}/{place.clone.name}"
    row = Row(project, place.commit, "culprit" if place.path else "ordinary")
    return [
        row._replace(
            path=finding.sites[0].path,
            line=str(finding.sites[0].start_line),
            finding=finding.id,
            mended="yes" if place.is_among([finding]) else "",
        )
        for finding in listed
    ] or [row]


def write(clones: Path, sheets: Path, key: Path) -> None:
    """The prompts of the held-out culprits and of as many ordinary commits, shuffled."""
    chance, culprits = random.Random(0), places("culprits", "held-out", clones)
    mixed = culprits + chance.sample(places("ordinary", "held-out", clones), len(culprits))
    chance.shuffle(mixed)
    sheets.mkdir(parents=True)
    rows, sheet, room = list[Row](), 0, 0
    for number, place in enumerate(mixed, 1):
        listed = _listed(place)
        rows += _rows(place, listed)
        text = f"======== PROMPT {number}\n{prompt(listed)}\n".encode() if listed else b""
        if len(text) > room:
            sheet, room = sheet + 1, SHEET_BYTES
        if text:
            with (sheets / f"sheet-{sheet:02}.txt").open("ab") as file:
                room -= file.write(text)
        print(f"{number}/{len(mixed)}", file=sys.stderr)
    _save(rows, key)


def record(key: Path, replies: Sequence[Path]) -> None:
    """Put the verdicts beside the key, as the labels."""
    answers = {
        answer.id: answer
        for reply in replies
        for answer in json_lines.read(reply.read_bytes(), str(reply), Answer, "Mend that line.")
    }
    rows = _load(key)
    if missing := [row.finding for row in rows if row.finding and row.finding not in answers]:
        raise BenchmarkError(f"no reply has a verdict on {', '.join(missing)}")
    for index, row in enumerate(rows):
        if answer := answers.get(row.finding):
            reason = " ".join(answer.reason.split()) if answer.verdict == "false" else ""
            rows[index] = row._replace(verdict=answer.verdict, reason=reason)
    _save(rows, LABELS)


def tally(rows: Sequence[Row]) -> str:
    table: list[list[Cell]] = []
    for group, title in (("culprit", "Made a comment false"), ("ordinary", "Ordinary")):
        own = [row for row in rows if row.group == group]
        mended = [row for row in own if row.mended]
        others = [row for row in own if row.verdict == "false" and not row.mended]
        table.append([
            title,
            len({row.commit for row in own}),
            sum(bool(row.finding) for row in own),
            len(mended),
            sum(row.verdict == "false" for row in mended),
            len(others),
            sum(row.review != "right" for row in others),
        ])  # fmt: skip
    headings = ("Commits", "Number", "Entries", "That comment listed", "Found")
    return markdown((*headings, "Others flagged", "Of those, wrongly"), table)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--write", nargs=3, type=Path, metavar=("CLONES", "SHEETS", "KEY"))
    parser.add_argument("--record", nargs="+", type=Path, metavar=("KEY", "REPLY"))
    arguments = parser.parse_args()
    if arguments.write:
        write(*arguments.write)
        return 0
    if arguments.record:
        record(arguments.record[0], arguments.record[1:])
    print(table := tally(_load(LABELS)))
    manual.place("reading", table)
    return 0


if __name__ == "__main__":
    exit_with(main)
