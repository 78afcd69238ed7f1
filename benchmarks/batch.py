"""Count bare repositories on the local pool and on Dask, and work out what 10,000 would need."""

import json
import tempfile
from dataclasses import dataclass
from pathlib import Path

from benchmarks.catalogue import BATCH
from benchmarks.counting import count, emptied
from benchmarks.loopback import Loopback
from benchmarks.metering import Usage, children_of, meter, processor_seconds
from benchmarks.packages import build_once, home
from benchmarks.programs import BenchmarkError
from benchmarks.repositories import commit_everything, git
from benchmarks.results import Result, Trial
from benchmarks.tables import Cell, markdown

_PLANNED, _TINY = 10_000, 200


@dataclass(frozen=True)
class _OnDask:
    usage: Usage
    tasks: int
    processor: dict[str, float]
    """The seconds that each role spent, without its start-up."""


def _fill(folder: Path) -> None:
    for package in BATCH:
        git(folder, "init", "--bare", package.label)
        bare = (f"--git-dir={folder / package.label}", "--work-tree=.")
        git(package.unpacked(), *bare, "add", "--all", "--force")
        git(package.unpacked(), *bare, "-c", "gc.auto=0", "commit", "--message=Add the package")
        git(folder / package.label, "repack", "-a", "-d")


def _fill_tiny(folder: Path) -> None:
    for number in range(_TINY):
        (folder / str(number)).mkdir()
        (folder / f"{number}/a.py").write_text(f"# {number}\n")
        commit_everything(folder / str(number))


def _spent(cluster: Loopback) -> dict[str, float]:
    workers = [process.pid for process in cluster.workers.values()]
    parsers = [child for pid in workers for child in children_of(pid)]
    return {
        "scheduler": processor_seconds(cluster.scheduler.pid)[0],
        "workers": sum(sum(processor_seconds(pid)) for pid in workers + parsers),
    }


def _on_dask(root: Path, scratch: Path, jobs: int, arguments: list[str]) -> _OnDask:
    (scratch / "empty").mkdir()
    with Loopback(scratch) as cluster:
        cluster.add_workers(jobs)
        options = (scratch / "cache", 4 * jobs, f"--scheduler={cluster.address}")
        idle = meter(count(*options, scratch / "empty"))
        before, tasks = _spent(cluster), cluster.tasks_done()
        usage = meter(emptied(count(*options, *arguments, cwd=root)))
        spent = {role: seconds - before[role] for role, seconds in _spent(cluster).items()}
        client = {"client": usage.parent_cpu - idle.parent_cpu, "git": usage.children_cpu}
        return _OnDask(usage, cluster.tasks_done() - tasks, client | spent)


def _plan(dask: _OnDask, size: float, cache: float, each_root: float) -> str:
    scale, spent = _PLANNED / len(BATCH), dask.processor
    rows: list[list[Cell]] = [
        [role, 1000 * seconds / size, 1000 * seconds / dask.tasks, seconds * scale / 60]
        for role, seconds in spent.items()
    ]
    headings = ("Processor time of", "ms for each MB", "ms for each task", "Minutes for 10,000")
    floor = max(spent["client"], spent["scheduler"])
    return (
        f"{markdown(headings, rows)}\n\n"
        f"{_PLANNED:,} repositories like these hold {size * scale / 1000:.0f} GB of source. They "
        f"make {round(dask.tasks * scale, -3):,.0f} tasks and {cache * scale / 1000:.1f} GB of "
        f"cache. One client needs at least {floor * scale / 60:.0f} minutes for them, and keeps "
        f"about {spent['workers'] / floor:.0f} worker cores busy. A repository with one cached "
        f"file takes {1000 * each_root:.0f} ms, so listing alone takes "
        f"{each_root * _PLANNED:.0f} seconds or more."
    )


def measure(trial: Trial) -> Result:
    root = build_once(home() / f"repositories/batch-{len(BATCH)}", _fill)
    tiny = build_once(home() / f"repositories/tiny-{_TINY}", _fill_tiny)
    arguments = ["--rev=HEAD", *(package.label for package in BATCH)]
    with tempfile.TemporaryDirectory() as temporary:
        cache = Path(temporary, "cache")
        dask = _on_dask(root, Path(temporary), trial.jobs, [*arguments, "--by=root"])
        local = count(cache, trial.jobs, *arguments, "--by=root", cwd=root)
        runs = {"Local pool": meter(emptied(local)), "Dask": dask.usage, "Warm": meter(local)}
        cache_mb = sum(file.stat().st_size for file in cache.iterdir()) / 1e6
        files = json.loads(
            meter(count(cache, trial.jobs, *arguments, "--by=file", cwd=root)).output
        )["rows"]
        many = count(cache, trial.jobs, "--rev=HEAD", *map(str, range(_TINY)), cwd=tiny)
        each_root = min(many.seconds(), many.seconds()) / _TINY
    if len({usage.output for usage in runs.values()}) > 1:
        raise BenchmarkError("the local pool, Dask and the cache gave different counts")
    unpacked = {package.label: package.unpacked() for package in BATCH}
    places = (row["key"].partition("/") for row in files)
    size = sum((unpacked[label] / path).stat().st_size for label, _, path in places) / 1e6
    heading = f"{len(BATCH)} repositories, {len(files):,} files, {size:.0f} MB"
    rows = [(name, u.seconds, size / u.seconds, round(u.parent_mb)) for name, u in runs.items()]
    table = markdown((heading, "Seconds", "MB/s", "Client (MB)"), rows)
    return Result({"batch": table, "batch-plan": _plan(dask, size, cache_mb, each_root)})
