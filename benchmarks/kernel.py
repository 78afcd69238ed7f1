"""Count the whole Linux kernel: cold, and warm beside tokei with one file edited."""

import json
import re
import time
from dataclasses import replace
from pathlib import Path

from benchmarks.catalogue import WHOLE_LINUX
from benchmarks.counting import count, emptied, tokei
from benchmarks.metering import meter
from benchmarks.packages import build_once, home
from benchmarks.programs import BenchmarkError, run, version_of
from benchmarks.repositories import commit_everything, git
from benchmarks.results import Duel, Goal, Result, Trial
from benchmarks.tables import markdown
from benchmarks.timing import race

_EDITED = "kernel/fork.c"


def _repository() -> Path:
    def fill(folder: Path) -> None:
        WHOLE_LINUX.unpack_into(folder)
        commit_everything(folder)

    return build_once(home() / "repositories/linux", fill)


def _cache() -> Path:
    """Kept between runs, so that the warm part alone is quick."""
    return home() / "repositories/linux-cache"


def measure_cold(trial: Trial) -> Result:
    root = _repository()
    files = [root / path for path in git(root, "ls-files", "-z").decode().split("\0")[:-1]]
    # Reading them also fills the page cache.
    size = sum(len(file.read_bytes()) for file in files if file.is_file()) / 1e6
    cached = count(_cache(), trial.jobs, root)
    runs = {
        "`--no-cache`": meter(count(_cache(), trial.jobs, root, "--no-cache")),
        "Empty cache": meter(emptied(cached)),
        "Warm": meter(cached),
    }
    bare, cold, warm = runs.values()
    if not bare.output == cold.output == warm.output:
        raise BenchmarkError("the cache changed the kernel's count")
    counted = json.loads(cold.output)
    skipped = [p["path"] for p in counted["problems"] if p["status"] == "skipped"]
    skipped_c = sum(path.endswith((".c", ".h")) for path in skipped)
    rows = [
        (name, each.seconds, each.parent_cpu, round(each.parent_mb), round(each.worker_mb))
        for name, each in runs.items()
    ]
    headings = ("Run", "Seconds", "Parent's CPU (s)", "Parent (MB)", "Largest worker (MB)")
    facts = (
        f"Of {len(files):,} files ({size:,.0f} MB), {counted['total']['files']:,} are in a known "
        f"language, with {counted['total']['units']:,} units; "
        f"{len(counted['problems']) - len(skipped):,} are degraded and {len(skipped):,} skipped. "
        f"The cache takes {sum(f.stat().st_size for f in _cache().iterdir()) / 1e6:,.0f} MB, and "
        f"filling it costs the parent {cold.parent_cpu - bare.parent_cpu:.0f} s of processor time."
    )
    peak = max(each.parent_mb for each in runs.values())
    return Result(
        {"kernel": f"{markdown(headings, rows)}\n\n{facts}"},
        [Goal("Linux: the parent's MB", peak, 300), Goal("Linux: C files skipped", skipped_c, 0)],
    )


def measure_warm(trial: Trial) -> Result:
    root, peer_name = _repository(), f"tokei {version_of('tokei')}"
    original = git(root, "show", f"HEAD:{_EDITED}")

    def edit() -> None:
        (root / _EDITED).write_bytes(original + b"/* %d */\n" % time.time_ns())

    warm = replace(count(_cache(), trial.jobs, root), prepare=edit)
    try:
        own, peer = race(warm, tokei(root, trial.jobs), rounds=trial.rounds)
        edit()
        done = run([*warm.command, "--verbose"], env=warm.env)
    finally:
        (root / _EDITED).write_bytes(original)
    files = json.loads(done.stdout)["total"]["files"]
    parsed = int(re.findall(rb"\(([\d,]+) parsed\)", done.stderr)[-1].replace(b",", b""))
    if not parsed:
        raise BenchmarkError("the warm count did not notice the edit")
    headings = ("Files", "Parsed", "count (s)", f"{peer_name} (s)", "count / tokei")
    return Result(
        {
            "warm": markdown(
                headings, [(files, parsed, own.median, peer.median, own.ratio_to(peer))]
            )
        },
        [Goal("Warm `count` / tokei", own.over(peer), 0.5)],
        [Duel("Warm count, Linux, one file edited", own.median, "tokei", peer.median)],
    )
