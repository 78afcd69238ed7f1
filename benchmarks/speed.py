"""Time `scan` beside ast-grep, with symbols and without."""

import json
import os
import re
from pathlib import Path

from benchmarks.catalogue import SPEED
from benchmarks.corpora import Corpus, megabytes
from benchmarks.programs import COMMENTREE, BenchmarkError, run, version_of
from benchmarks.results import Duel, Goal, Result, Trial
from benchmarks.tables import markdown
from benchmarks.timing import Contender, Timing, race
from commentree.syntax.languages import catalog

_HEADINGS = (
    *("Language", "Files", "MB", "scan (s)", "--no-symbols (s)", "ast-grep (s)"),
    *("scan / ast-grep", "--no-symbols / ast-grep"),
)
_COMMENT_KINDS = {"rust": "line_comment, block_comment"}


def _race(corpus: Corpus, trial: Trial) -> list[Timing]:
    root, files, jobs = corpus.folder(), corpus.files(), trial.jobs
    options = [str(root), "--all", "--no-cache", f"--jobs={jobs}"]
    kinds = _COMMENT_KINDS.get(corpus.language, "comment")
    ast_grep = [
        *("ast-grep", "run", f"--kind={kinds}", f"--lang={corpus.language}", "--json=stream"),
        *("--no-ignore=hidden", "--no-ignore=parent", f"--threads={jobs}", str(root)),
    ]
    _require_all(files, "commentree", _read_by_commentree(root, options))
    _require_all(files, "ast-grep", _read_by_ast_grep(ast_grep))
    return race(
        Contender([*COMMENTREE, "scan", *options, "--format=jsonl"]),
        Contender([*COMMENTREE, "scan", *options, "--format=jsonl", "--no-symbols"]),
        Contender(ast_grep),
        rounds=trial.rounds,
        warmed=True,
    )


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


def measure(trial: Trial) -> Result:
    rows, goals, duels = [], [], []
    for corpus in SPEED.values():
        title, files = catalog.load(corpus.language).title, corpus.files()
        scan, bare, peer = _race(corpus, trial)
        times = (scan.median, bare.median, peer.median, scan.ratio_to(peer), bare.ratio_to(peer))
        rows.append((title, len(files), megabytes(files), *times))
        goals.append(Goal(f"Cold `scan` / ast-grep, {title}", scan.over(peer), 1))
        work = f"Cold scan, {megabytes(files):.0f} MB of {title}"
        duels.append(Duel(work, scan.median, "ast-grep", peer.median))
    table = f"{markdown(_HEADINGS, rows)}\n\nWith ast-grep {version_of('ast-grep')}."
    return Result({"scan": table}, goals, duels)
