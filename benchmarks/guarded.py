"""The share of unprotected units that the guard holds back in the accuracy corpus."""

import random
import sys
from collections import Counter
from pathlib import Path

from benchmarks import manual
from benchmarks.arguments import parser_for, positive
from benchmarks.catalogue import ACCURACY
from benchmarks.programs import exit_with
from benchmarks.repositories import committed_copy
from benchmarks.tables import Cell, markdown
from commentree.config.governing import Config
from commentree.corpus.workspace import Workspace
from commentree.proof.guard import guards
from commentree.syntax.languages import catalog
from commentree.unit.model import Unit

HEADINGS = ("Language", "Comments", "Guarded", "Share (%)", "Docs", "Guarded", "Share (%)")
MOST_GUARDED = 0.03

Judged = list[tuple[Unit, str | None]]
"""Each unprotected unit, and why it is guarded."""


def judge(folder: Path) -> Judged:
    config = Config()
    rule = config.rule("exact")
    with committed_copy(folder) as repository, Workspace(str(repository)) as workspace:
        paths = workspace.repository.tree(workspace.head())
        files = workspace.reader.whole(workspace.at(None, config), paths, rule).values()
        found = guards(workspace.reader, files, workspace.at(None, config))
    units = [unit for file in files for unit in file.units if not unit.protected]
    return [(unit, found[unit.id].reason if unit.id in found else None) for unit in units]


def _is_doc(unit: Unit) -> bool:
    return unit.kind in ("doc", "docstring")


def _row(title: str, judged: Judged) -> list[Cell]:
    counts = Counter((_is_doc(unit), reason is not None) for unit, reason in judged)
    row: list[Cell] = [title]
    for is_doc in (False, True):
        guarded, total = counts[is_doc, True], counts[is_doc, True] + counts[is_doc, False]
        row += [total, guarded, 100 * guarded / max(total, 1)]
    return row


def main() -> int:
    parser = parser_for(__doc__, ACCURACY)
    parser.add_argument("--sample", type=positive, help="also print so many guarded units")
    arguments = parser.parse_args()
    results = {corpus.language: judge(corpus.folder()) for corpus in arguments.corpora}
    everything = [pair for judged in results.values() for pair in judged]
    rows = [_row(catalog.load(name).title, judged) for name, judged in results.items()]
    print(table := markdown(HEADINGS, [*rows, _row("All", everything)]))
    guarded = [(unit, reason) for unit, reason in everything if reason]
    for unit, reason in random.Random(0).sample(guarded, min(arguments.sample or 0, len(guarded))):
        print(f"\n{unit.path}:{unit.start_line}: {reason}\n{unit.text}", file=sys.stderr)
    if results.keys() == ACCURACY.keys():
        manual.place("guarded", table)
    ordinary = [reason is not None for unit, reason in everything if not _is_doc(unit)]
    return int(sum(ordinary) > MOST_GUARDED * len(ordinary))


if __name__ == "__main__":
    exit_with(main)
