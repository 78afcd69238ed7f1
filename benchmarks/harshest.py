"""Remove every unprotected unit of real packages, and ask each language's own tool what changed."""

import json
import re
import sys
from pathlib import Path
from typing import NamedTuple

from benchmarks import manual, sweeping
from benchmarks.arguments import parser_for
from benchmarks.catalogue import ACCURACY
from benchmarks.meanings import JUDGES, REJECTED
from benchmarks.packages import PyPI
from benchmarks.programs import exit_with, run
from benchmarks.repositories import committed_copy
from benchmarks.tables import markdown
from commentree.syntax.languages import catalog

HEADINGS = (
    *("Language", "Judge", "Files", "Judge rejects", "Units", "Guarded", "Refused"),
    *("Refused (%)", "Programs changed"),
)
MOST_REFUSED = 0.01
SELF_TESTING = PyPI("simplejson==3.19.3")


class Sweep(NamedTuple):
    units: int
    guarded: int
    refused: int
    """The units that are not guarded, but whose removal has no proof."""

    @property
    def removed(self) -> int:
        return self.units - self.guarded - self.refused


class Result(NamedTuple):
    files: int
    rejected: int
    sweep: Sweep
    changed: list[str]
    misformatted: list[str]

    @property
    def passed(self) -> bool:
        is_thorough = self.sweep.refused <= MOST_REFUSED * self.sweep.units
        return is_thorough and not self.changed and not self.misformatted


def sweep(repository: Path) -> Sweep:
    """Raises unless `gate` passes."""
    judgements = sweeping.start(repository, ".")
    shown = json.loads(sweeping.commentree(repository, "show", "--format=json"))
    guarded = {unit["id"] for unit in shown["units"] if unit["guarded"]}
    sweeping.commentree(repository, "judge", "--from=-", stdin=judgements)
    sweeping.commentree(repository, "apply", "--skip-unsafe", "--commit")
    sweeping.commentree(repository, "gate")
    entries = sweeping.entries(repository)
    retained = {entry.id for entry in entries if entry.retained}
    return Sweep(len(entries), len(retained & guarded), len(retained - guarded))


def measure(folder: Path, language: str) -> Result:
    before = sorted(path for path in folder.rglob("*") if path.is_file())
    with committed_copy(folder) as repository:
        swept = sweep(repository)
        after = [repository / path.relative_to(folder) for path in before]
        old, new = JUDGES[language].digests(before), JUDGES[language].digests(after)
        changed = [str(path) for path, a, b in zip(before, old, new, strict=True) if a != b]
        pairs = [pair for pair in zip(before, after, strict=True) if pair[0].suffix == ".go"]
        misformatted = [str(one) for one, other in pairs if gofmt_objects(one, other)]
    return Result(len(before), old.count(REJECTED), swept, changed, misformatted)


def gofmt_objects(before: Path, after: Path) -> bool:
    """Whether a file that was gofmt-clean now needs more than new alignment."""
    formatted, actual = (
        re.sub(rb"(?<=\S) +", b" ", text)
        for text in (run(["gofmt", after], accept=(0, 2)).stdout, after.read_bytes())
    )
    return (
        formatted != actual and run(["gofmt", before], accept=(0, 2)).stdout == before.read_bytes()
    )


def own_tests() -> str:
    """Raises unless the package passes them without its comments."""
    with committed_copy(SELF_TESTING.unpacked()) as repository:
        swept = sweep(repository)
        report = run(
            [sys.executable, "-m", "unittest", "discover", "-t.", "-ssimplejson"], cwd=repository
        )
    ran = re.findall(r"Ran \d+ tests", report.stderr.decode())[-1].lower()
    return f"Without {swept.removed:,} units, {SELF_TESTING.label} {ran} and passed."


def _report(results: dict[str, Result]) -> str:
    rows = [
        (catalog.load(name).title, JUDGES[name].name, r.files, r.rejected, *r.sweep,
         100 * r.sweep.refused / r.sweep.units, len(r.changed))
        for name, r in results.items()
    ]  # fmt: skip
    parts = [markdown(HEADINGS, rows)]
    if go := results.get("go"):
        parts.append(f"Go files that need more of gofmt than alignment: {len(go.misformatted)}.")
    if "python" in results:
        parts.append(own_tests())
    return "\n\n".join(parts)


def main() -> int:
    corpora = parser_for(__doc__, {name: ACCURACY[name] for name in JUDGES}).parse_args().corpora
    results = {corpus.language: measure(corpus.folder(), corpus.language) for corpus in corpora}
    print(report := _report(results))
    for result in results.values():
        print(*(f"Changed: {path}\n" for path in result.changed), sep="", end="")
        print(*(f"gofmt objects: {path}\n" for path in result.misformatted), sep="", end="")
    if results.keys() == JUDGES.keys():
        manual.place("harshest", report)
    return 0 if all(result.passed for result in results.values()) else 1


if __name__ == "__main__":
    exit_with(main)
