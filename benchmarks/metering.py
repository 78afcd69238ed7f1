"""The memory and processor time of one run, with the parent apart from its workers. Linux only."""

import contextlib
import os
import re
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

from benchmarks.programs import BenchmarkError, find
from benchmarks.timing import Contender


@dataclass(frozen=True)
class Usage:
    seconds: float
    parent_cpu: float
    children_cpu: float
    parent_mb: float
    worker_mb: float
    """The peak of the largest worker."""
    output: bytes


def processor_seconds(pid: int) -> tuple[float, float]:
    """Those of a process, and those of its children that have ended."""
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    user, system, *children = (int(ticks) / os.sysconf("SC_CLK_TCK") for ticks in fields[11:15])
    return user + system, sum(children)


def children_of(pid: int) -> list[int]:
    found: list[int] = []
    with contextlib.suppress(OSError):
        for thread in os.listdir(f"/proc/{pid}/task"):
            found += map(int, Path(f"/proc/{pid}/task/{thread}/children").read_text().split())
    return found


def _peak_mb(pid: int) -> float:
    """The kernel's own high-water mark, so a peak between two looks is not missed."""
    try:
        status = Path(f"/proc/{pid}/status").read_text()
    except OSError:
        return 0
    peak = re.search(r"VmHWM:\s*(\d+)", status)
    return int(peak[1]) * 1024 / 1e6 if peak and not status.startswith("Name:\tgit") else 0


def meter(contender: Contender) -> Usage:
    if sys.platform != "linux":
        raise BenchmarkError("measuring memory needs Linux")
    if contender.prepare:
        contender.prepare()
    program, *arguments = contender.command
    with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as errors:
        start, parent_mb, worker_mb = time.perf_counter(), 0.0, 0.0
        children: set[int] = set()
        with subprocess.Popen(
            [find(program), *arguments],
            cwd=contender.cwd,
            env={**os.environ, **contender.env},
            stdout=output,
            stderr=errors,
        ) as process:
            # WNOWAIT leaves the ended process in /proc, with its final times.
            while not os.waitid(os.P_PID, process.pid, os.WEXITED | os.WNOHANG | os.WNOWAIT):
                parent_mb = max(parent_mb, _peak_mb(process.pid))
                # A new child may be about to become git, and shows the parent's memory until then.
                earlier, children = children, set(children_of(process.pid))
                worker_mb = max([worker_mb, *map(_peak_mb, earlier & children)])
                time.sleep(min(0.05, 0.002 + (time.perf_counter() - start) / 200))
            seconds, cpu = time.perf_counter() - start, processor_seconds(process.pid)
        output.seek(0)
        errors.seek(0)
        if process.returncode not in contender.accept:
            raise BenchmarkError(errors.read().decode(errors="replace")[-2000:])
        return Usage(seconds, *cpu, parent_mb, worker_mb, output.read())
