"""Time `scan` beside ast-grep and a bare parse, and `count` with a cold and a warm cache."""

import json
import os
import re
import shutil
import sys
from dataclasses import replace
from pathlib import Path

from benchmarks.arguments import parser_for, positive
from benchmarks.catalogue import SPEED
from benchmarks.corpora import Corpus, megabytes
from benchmarks.programs import COMMENTREE, BenchmarkError, exit_with, run
from benchmarks.repositories import committed_copy
from benchmarks.tables import Cell, markdown
from benchmarks.timing import Contender, race

SCAN_HEADINGS = (
    *("Language", "Files", "MB", "scan (s)", "ast-grep (s)", "Bare parse (s)"),
    *("scan / ast-grep", "scan / bare parse"),
)
COUNT_HEADINGS = ("Language", "Cold count (s)", "Warm count (s)", "Warm / cold")


def scan_row(corpus: Corpus, jobs: int, rounds: int) -> list[Cell]:
    root, files = corpus.folder(), corpus.files()
    options = [str(root), "--all", "--no-cache", f"--jobs={jobs}"]
    ast_grep = [
        *("ast-grep", "run", "--kind=comment", f"--lang={corpus.language}", "--json=stream"),
        *("--no-ignore=hidden", "--no-ignore=parent", f"--threads={jobs}", str(root)),
    ]
    _require_all(files, "commentree", _read_by_commentree(root, options))
    _require_all(files, "ast-grep", _read_by_ast_grep(ast_grep))
    scan, peer, floor = race(
        Contender([*COMMENTREE, "scan", *options, "--format=jsonl"]),
        Contender(ast_grep),
        Contender(
            [sys.executable, "-m", "benchmarks.bare_parse", corpus.language, root, str(jobs)]
        ),
        rounds=rounds,
    )
    return [
        *(corpus.language, len(files), megabytes(files)),
        *(scan.median, peer.median, floor.median),
        *(scan.ratio_to(peer), scan.ratio_to(floor)),
    ]


def count_row(corpus: Corpus, jobs: int, rounds: int) -> list[Cell]:
    with committed_copy(corpus.folder()) as repository:
        cache = repository.with_name("cache")
        count = Contender(
            [*COMMENTREE, "count", repository, "--all", f"--jobs={jobs}", "--format=json"],
            env={"COMMENTREE_CACHE_DIR": str(cache)},
        )
        emptied = replace(count, prepare=lambda: shutil.rmtree(cache, ignore_errors=True))
        cold, warm = race(emptied, count, rounds=rounds)
    return [corpus.language, cold.median, warm.median, warm.ratio_to(cold)]


def _read_by_commentree(root: Path, options: list[str]) -> set[Path]:
    counts = json.loads(run([*COMMENTREE, "count", *options, "--by=file", "--format=json"]).stdout)
    skipped = {problem["path"] for problem in counts["problems"] if problem["status"] == "skipped"}
    return {root / row["key"] for row in counts["rows"] if row["key"] not in skipped}


def _read_by_ast_grep(command: list[str]) -> set[Path]:
    trace = run([*command, "--inspect=entity"]).stderr
    if not re.search(rb"skippedFileCount=\d+", trace):
        raise BenchmarkError("this ast-grep does not say which files it reads")
    return {Path(os.fsdecode(path)) for path in re.findall(rb"entity\|file\|(.+): language", trace)}


def _require_all(files: list[Path], tool: str, read: set[Path]) -> None:
    """Empty files are excused, since passing over one saves no work."""
    odd = sorted(file for file in read.symmetric_difference(files) if file.stat().st_size)
    if odd:
        raise BenchmarkError(f"{tool} and the corpus differ on {len(odd)} files, such as {odd[0]}")


def main() -> int:
    parser = parser_for(__doc__, SPEED)
    parser.add_argument("--rounds", type=positive, default=5, help="timed rounds (default: 5)")
    parser.add_argument(
        "--jobs",
        type=positive,
        default=os.cpu_count() or 1,
        help="for each tool (default: all cores)",
    )
    parser.add_argument("--only", choices=("scan", "count"), help="make one table of the two")
    arguments = parser.parse_args()
    peer = run(["ast-grep", "--version"]).stdout.decode().strip()
    print(f"Medians of {arguments.rounds} rounds on {arguments.jobs} jobs, with {peer}.")
    tables = {"scan": (SCAN_HEADINGS, scan_row), "count": (COUNT_HEADINGS, count_row)}
    for name, (headings, measure) in tables.items():
        if arguments.only in (None, name):
            rows = [measure(each, arguments.jobs, arguments.rounds) for each in arguments.corpora]
            print(f"\n{markdown(headings, rows)}", flush=True)
    return 0


if __name__ == "__main__":
    exit_with(main)
