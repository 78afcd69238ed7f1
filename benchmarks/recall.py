"""Comment out real statements, and count how many `commented-out-code` finds, beside ruff."""

import json
import random
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from benchmarks.arguments import parser_for
from benchmarks.catalogue import RECALL
from benchmarks.corpora import Corpus
from benchmarks.planting import Plant, plant
from benchmarks.programs import COMMENTREE, exit_with, run
from benchmarks.tables import Cell, markdown

LEAST_RECALL = 0.95
MOST_FILES = 300
HEADINGS = (
    *("Language", "Checker", "Lines", "found %", "Blocks", "found %"),
    *("Recall %", "Other findings", "Precision %"),
)

Place = tuple[str, int, int]
Plants = dict[str, list[Plant]]


@dataclass(frozen=True)
class Score:
    lines: list[bool]
    blocks: list[bool]
    missed: list[Place]
    others: list[Place]
    """Findings in comments that were there already. All count as wrong, though many are code."""

    @property
    def recall(self) -> float:
        return _share(self.lines + self.blocks)

    @property
    def precision(self) -> float:
        found = sum(self.lines + self.blocks)
        return found / max(1, found + len(self.others))

    def cells(self) -> list[Cell]:
        return [
            *(len(self.lines), 100 * _share(self.lines)),
            *(len(self.blocks), 100 * _share(self.blocks)),
            *(100 * self.recall, len(self.others), 100 * self.precision),
        ]


def _share(found: list[bool]) -> float:
    return sum(found) / max(1, len(found))


def score(plants: Plants, findings: list[Place]) -> Score:
    """A finding on any line of a statement finds it."""
    hit = {(path, each) for path, *span in findings for each in plants[path] if each.touches(*span)}
    planted = [(path, each) for path in plants for each in plants[path]]
    return Score(
        [(path, each) in hit for path, each in planted if each.first == each.last],
        [(path, each) in hit for path, each in planted if each.first < each.last],
        [(path, each.first, each.last) for path, each in planted if (path, each) not in hit],
        [f for f in findings if not any(each.touches(*f[1:]) for each in plants[f[0]])],
    )


def fill(folder: Path, corpus: Corpus, seed: int) -> Plants:
    chance, files, plants = random.Random(seed), corpus.files(), {}
    for number, file in enumerate(chance.sample(files, min(len(files), MOST_FILES))):
        name = f"{number}-{file.name}"
        data, plants[name] = plant(file.read_bytes(), corpus.language, chance)
        (folder / name).write_bytes(data)
    return plants


def by_commentree(folder: Path) -> list[Place]:
    flags = ["--lanes=commented-out-code", "--all", "--no-cache", "--jobs=1", "--format=json"]
    report = json.loads(run([*COMMENTREE, "audit", *flags], cwd=folder, accept=(0, 1)).stdout)
    sites = [finding["sites"][0] for finding in report["findings"]]
    return [(site["path"], site["start_line"], site["end_line"]) for site in sites]


def by_ruff(folder: Path) -> list[Place]:
    """It reports each line, so lines in a row count as one finding."""
    flags = ["--isolated", "--no-cache", "--select=ERA001", "--output-format=json", "--exit-zero"]
    reports = json.loads(run(["ruff", "check", *flags], cwd=folder).stdout)
    rows = [
        (Path(r["filename"]).name, r["location"]["row"]) for r in reports if r["code"] == "ERA001"
    ]
    places: list[Place] = []
    for path, row in sorted(rows):
        continues = places and places[-1][0] == path and places[-1][2] == row - 1
        places.append((path, places.pop()[1] if continues else row, row))
    return places


def _show(folder: Path, label: str, places: list[Place]) -> None:
    for path, first, last in places:
        lines = (folder / path).read_text(errors="replace").split("\n")[first - 1 : last]
        print(f"{label} {path}:{first}: {' | '.join(line.strip() for line in lines)[:200]}")


def measure(corpus: Corpus, seed: int, verbose: bool) -> dict[str, Score]:
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        plants = fill(folder, corpus, seed)
        scores = {"commentree": score(plants, by_commentree(folder))}
        if corpus.language == "python":
            scores["ruff ERA001"] = score(plants, by_ruff(folder))
        for checker, result in scores.items() if verbose else ():
            _show(folder, f"{checker} missed", result.missed)
            _show(folder, f"{checker} also found", result.others)
        return scores


def failures(scores: dict[str, Score]) -> list[str]:
    own, *peers = scores.values()
    failed = [f"recall is under {LEAST_RECALL:.0%}"] * (own.recall < LEAST_RECALL)
    if any(own.recall <= peer.recall or own.precision <= peer.precision for peer in peers):
        failed.append("it does not beat ruff on both recall and precision")
    return failed


def main() -> int:
    parser = parser_for(__doc__, RECALL)
    parser.add_argument("--seed", type=int, default=1, help="draws the files and the statements")
    parser.add_argument("--verbose", action="store_true", help="show misses and other findings")
    arguments = parser.parse_args()
    results = {c.language: measure(c, arguments.seed, arguments.verbose) for c in arguments.corpora}
    rows = [[name, by, *s.cells()] for name, scores in results.items() for by, s in scores.items()]
    print(markdown(HEADINGS, rows))
    failed = [f"{name}: {why}" for name, scores in results.items() for why in failures(scores)]
    for line in failed:
        print(line, file=sys.stderr)
    return 1 if failed else 0


if __name__ == "__main__":
    exit_with(main)
