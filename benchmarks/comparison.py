"""Set commentree's comments beside a lexer's, file by file."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from pathlib import Path

import msgspec

from benchmarks import baseline
from benchmarks.corpora import Corpus
from benchmarks.oracles import ORACLES, answers
from benchmarks.oracles.spans import Rejected, Span
from benchmarks.programs import COMMENTREE, run


class _Unit(msgspec.Struct):
    path: str
    language: str
    start_byte: int
    end_byte: int


class Problem(msgspec.Struct):
    path: str
    status: str
    reason: str


class _Scan(msgspec.Struct):
    units: list[_Unit]
    problems: list[Problem]


@dataclass(frozen=True)
class Difference:
    missed: list[Span]
    invented: list[Span]

    @classmethod
    def between(cls, expected: list[Span], found: list[Span]) -> "Difference":
        wanted, got = Counter(expected), Counter(found)
        return cls(sorted((wanted - got).elements()), sorted((got - wanted).elements()))

    def __bool__(self) -> bool:
        return bool(self.missed or self.invented)


@dataclass(frozen=True)
class Verdict:
    """One file. If the lexer rejects it, it has no comments and no differences."""

    file: Path
    status: str
    reason: str
    rejection: Rejected | None
    comments: int
    engine: Difference
    regex: Difference


def compare(corpus: Corpus, options: list[str]) -> list[Verdict]:
    root = corpus.folder()
    expected = answers(corpus)
    found, problems = _scan(root, options, ORACLES[corpus.language].blind_to)
    verdicts = []
    for path, answer in expected.items():
        file = root / path
        problem = problems.get(path, Problem(path, "exact", ""))
        if isinstance(answer, Rejected):
            nothing = Difference([], [])
            verdicts.append(
                Verdict(file, problem.status, problem.reason, answer, 0, nothing, nothing)
            )
            continue
        engine = Difference.between(answer, found[path])
        regex = Difference.between(answer, baseline.spans(file.read_bytes(), corpus.language))
        verdicts.append(
            Verdict(file, problem.status, problem.reason, None, len(answer), engine, regex)
        )
    return verdicts


def _scan(
    root: Path, options: list[str], ignored: tuple[str, ...]
) -> tuple[dict[str, list[Span]], dict[str, Problem]]:
    command = ["scan", str(root), "--all", "--no-cache", "--rule=atomic", "--format=json"]
    scan = msgspec.json.decode(run([*COMMENTREE, *command, *options]).stdout, type=_Scan)
    found = defaultdict(list)
    for unit in scan.units:
        if unit.language not in ignored:
            found[unit.path].append((unit.start_byte, unit.end_byte))
    return found, {problem.path: problem for problem in scan.problems}
