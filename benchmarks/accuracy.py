"""Compare the byte span of every comment with the language's own lexer, on real code."""

import sys
from collections.abc import Iterator

from benchmarks import manual
from benchmarks.arguments import parser_for, positive
from benchmarks.catalogue import COMPARED
from benchmarks.comparison import Verdict, compare
from benchmarks.corpora import Corpus, megabytes
from benchmarks.oracles import ORACLES
from benchmarks.programs import exit_with
from benchmarks.tables import Cell, markdown

MOST_PROBLEMS = 0.01
LEAST_MEGABYTES = 1

HEADINGS = (
    *("Language", "Lexer", "Files", "MB", "Comments", "Lexer rejects"),
    *("Exact but differ", "Degraded", "Skipped", "Cross-check degrades"),
    *("Regex: files wrong", "missed", "invented"),
)


def row(language: str, verdicts: list[Verdict], disputed: list[Verdict]) -> list[Cell]:
    return [
        language,
        ORACLES[language].name,
        len(verdicts),
        megabytes([verdict.file for verdict in verdicts]),
        sum(verdict.comments for verdict in verdicts),
        sum(verdict.rejection is not None for verdict in verdicts),
        _silently_wrong(verdicts),
        sum(verdict.status == "degraded" for verdict in verdicts),
        sum(verdict.status == "skipped" for verdict in verdicts),
        len(disputed),
        sum(bool(verdict.regex) for verdict in verdicts),
        sum(len(verdict.regex.missed) for verdict in verdicts),
        sum(len(verdict.regex.invented) for verdict in verdicts),
    ]


def disputed_files(corpus: Corpus, options: list[str], plain: list[Verdict]) -> list[Verdict]:
    """The files that are exact in a plain scan, but not with `--cross-check`."""
    exact = {verdict.file for verdict in plain if verdict.status == "exact"}
    checked = compare(corpus, [*options, "--cross-check"])
    return [verdict for verdict in checked if verdict.file in exact and verdict.status != "exact"]


def failures(verdicts: list[Verdict], disputed: list[Verdict]) -> Iterator[str]:
    for verdict in disputed:
        yield f"--cross-check degrades {verdict.file}: {verdict.reason}"
    if wrong := _silently_wrong(verdicts):
        yield f"files called exact that differ from the lexer: {wrong}"
    problems = sum(verdict.status != "exact" for verdict in verdicts)
    if problems > MOST_PROBLEMS * len(verdicts):
        yield f"over {MOST_PROBLEMS:.0%} of files are degraded or skipped: {problems}"
    if megabytes([each.file for each in verdicts if not each.rejection]) < LEAST_MEGABYTES:
        yield f"the lexer accepted under {LEAST_MEGABYTES} MB, too little to judge by"


def details(verdict: Verdict) -> Iterator[str]:
    if verdict.rejection:
        yield f"{verdict.file}: rejected by the lexer: {verdict.rejection.reason}"
    if verdict.status != "exact":
        yield f"{verdict.file}: {verdict.status}: {verdict.reason}"
    if not verdict.engine or verdict.status == "skipped":
        return
    source = verdict.file.read_bytes()
    spans = [(*span, "missed") for span in verdict.engine.missed]
    spans += [(*span, "invented") for span in verdict.engine.invented]
    for start, end, fault in sorted(spans):
        line = source.count(b"\n", 0, start) + 1
        excerpt = source[start:end][:80]
        yield f"{verdict.file}:{line}: {verdict.status}, {fault} {start}-{end} {excerpt!r}"


def _silently_wrong(verdicts: list[Verdict]) -> int:
    return sum(verdict.status == "exact" and bool(verdict.engine) for verdict in verdicts)


def main() -> int:
    parser = parser_for(__doc__, COMPARED)
    parser.add_argument("--verbose", action="store_true", help="show each difference and problem")
    parser.add_argument("--jobs", type=positive, help="passed to commentree scan")
    arguments = parser.parse_args()
    options = [f"--jobs={arguments.jobs}"] if arguments.jobs else []
    results = {corpus.language: compare(corpus, options) for corpus in arguments.corpora}
    disputed = {
        corpus.language: disputed_files(corpus, options, results[corpus.language])
        for corpus in arguments.corpora
    }
    if arguments.verbose:
        for line in (line for each in results.values() for file in each for line in details(file)):
            print(line)
    table = markdown(HEADINGS, [row(name, each, disputed[name]) for name, each in results.items()])
    print(table)
    if results.keys() == COMPARED.keys():
        manual.place("accuracy", table)
    failed = [
        f"{name}: {why}" for name in results for why in failures(results[name], disputed[name])
    ]
    for line in failed:
        print(line, file=sys.stderr)
    return 1 if failed else 0


if __name__ == "__main__":
    exit_with(main)
