"""Time `count` beside cloc and tokei, with no cache, an empty one and a warm one."""

import shutil
from dataclasses import replace
from pathlib import Path

from benchmarks.catalogue import SPEED
from benchmarks.corpora import megabytes
from benchmarks.programs import COMMENTREE, version_of
from benchmarks.repositories import committed_copy
from benchmarks.results import Duel, Result, Trial
from benchmarks.tables import markdown
from benchmarks.timing import Contender, race


def count(cache: Path, jobs: int, *arguments: str | Path, cwd: Path | None = None) -> Contender:
    command = [*COMMENTREE, "count", "--all", f"--jobs={jobs}", "--format=json", *arguments]
    return Contender(command, cwd, {"COMMENTREE_CACHE_DIR": str(cache)})


def emptied(contender: Contender) -> Contender:
    cache = contender.env["COMMENTREE_CACHE_DIR"]
    return replace(contender, prepare=lambda: shutil.rmtree(cache, ignore_errors=True))


def tokei(root: Path, jobs: int) -> Contender:
    """Debian's kernel ignores its whole top level, and so would tokei."""
    return Contender(["tokei", "--no-ignore", root], env={"RAYON_NUM_THREADS": str(jobs)})


def measure(trial: Trial) -> Result:
    corpus, jobs = SPEED["c"], trial.jobs
    names = ("`count --no-cache`", "`count`, empty cache", "`count`, warm")
    peers = (f"cloc {version_of('cloc')}", f"tokei {version_of('tokei')}")
    with committed_copy(corpus.folder()) as root:
        cache = root.with_name("cache")
        timings = race(
            count(cache, jobs, root, "--no-cache"),
            emptied(count(cache, jobs, root)),
            count(cache, jobs, root),
            Contender(["cloc", "--quiet", f"--processes={jobs}", root]),
            tokei(root, jobs),
            rounds=trial.few_rounds,
        )
    _, cold, _, cloc, rust = timings
    rows = [
        (name, timing.median, timing.ratio_to(cloc))
        for name, timing in zip(names + peers, timings, strict=True)
    ]
    files = corpus.files()
    heading = f"{len(files):,} C files, {megabytes(files):.0f} MB"
    work = f"Cold count, {megabytes(files):.0f} MB of C"
    return Result(
        {"count": markdown((heading, "Seconds", "Against cloc"), rows)},
        duels=[
            Duel(work, cold.median, "cloc", cloc.median),
            Duel(work, cold.median, "tokei", rust.median),
        ],
    )
