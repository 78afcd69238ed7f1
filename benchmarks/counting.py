"""Time `count` beside cloc and tokei, with no cache, an empty one and a warm one."""

import shutil
from dataclasses import replace
from pathlib import Path

from benchmarks.catalogue import MIXED, PROJECTS
from benchmarks.corpora import Corpus, megabytes
from benchmarks.packages import build_once, home
from benchmarks.programs import COMMENTREE, version_of
from benchmarks.repositories import commit_everything
from benchmarks.results import Duel, Goal, Result, Trial
from benchmarks.tables import markdown
from benchmarks.timing import Contender, Timing, race


def count(cache: Path, jobs: int, *arguments: str | Path, cwd: Path | None = None) -> Contender:
    command = [*COMMENTREE, "count", "--all", f"--jobs={jobs}", "--format=json", *arguments]
    return Contender(command, cwd, {"COMMENTREE_CACHE_DIR": str(cache)})


def emptied(contender: Contender) -> Contender:
    cache = contender.env["COMMENTREE_CACHE_DIR"]
    return replace(contender, prepare=lambda: shutil.rmtree(cache, ignore_errors=True))


def tokei(root: Path, jobs: int) -> Contender:
    """Debian's kernel ignores its whole top level, and so would tokei."""
    return Contender(["tokei", "--no-ignore", root], env={"RAYON_NUM_THREADS": str(jobs)})


def repository_of(corpus: Corpus) -> Path:
    def fill(folder: Path) -> None:
        shutil.copytree(corpus.folder(), folder, dirs_exist_ok=True)
        commit_everything(folder)

    return build_once(home() / "repositories" / corpus.folder().name, fill)


def _on_whole_projects(trial: Trial) -> Goal:
    root = repository_of(PROJECTS)
    peer = tokei(root, trial.jobs)
    peer.seconds()  # It fills the page cache.
    own = count(root.with_name("projects-cache"), trial.jobs, root, "--no-cache")
    bare, theirs = race(own, peer, rounds=trial.few_rounds, warmed=True)
    size = f"{megabytes(PROJECTS.files()):.0f} MB"
    return Goal(f"`count --no-cache` / tokei, {size} of whole projects", bare.over(theirs), 5)


def measure(trial: Trial) -> Result:
    root, jobs = repository_of(MIXED), trial.jobs
    cache = root.with_name("mixed-cache")
    names = ("`count --no-cache`", "`count`, empty cache", "`count`, warm")
    peers = (f"tokei {version_of('tokei')}", f"cloc {version_of('cloc')}")
    tokei(root, jobs).seconds()  # It fills the page cache.
    timings = race(
        count(cache, jobs, root, "--no-cache"),
        emptied(count(cache, jobs, root)),
        count(cache, jobs, root),
        tokei(root, jobs),
        rounds=trial.few_rounds,
        warmed=True,
    )
    bare, peer = timings[0], timings[-1]
    cloc = Contender(["cloc", "--quiet", f"--processes={jobs}", root]).seconds()
    timings.append(Timing((cloc,) * trial.few_rounds))
    rows = [
        (name, timing.median, timing.ratio_to(peer))
        for name, timing in zip(names + peers, timings, strict=True)
    ]
    files = MIXED.files()
    size = f"{megabytes(files):.0f} MB"
    work = f"Cold count, {size} of mixed code"
    return Result(
        {"count": markdown((f"{len(files):,} files, {size}", "Seconds", "Against tokei"), rows)},
        [
            Goal(f"`count --no-cache` / tokei, {size} of mixed code", bare.over(peer), 5),
            _on_whole_projects(trial),
        ],
        [Duel(work, bare.median, "cloc", cloc), Duel(work, bare.median, "tokei", peer.median)],
    )
