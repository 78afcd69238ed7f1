"""Run the timed benchmarks, and write their tables and the chart into the manual."""

import argparse
import os
import platform
import sys
import time
from importlib import import_module
from pathlib import Path

from msgspec import structs

from benchmarks import manual
from benchmarks.arguments import positive
from benchmarks.programs import BenchmarkError, exit_with
from benchmarks.results import Result, Trial

PARTS = {
    "scan": "speed:measure",
    "kernel": "kernel:measure",
    "warm": "warm:measure",
    "count": "counting:measure",
    "history": "history:measure",
    "start-up": "growth:measure_start_up",
    "growth": "growth:measure",
    "crowds": "crowds:measure",
    "memory": "growth:measure_memory",
    "batch": "batch:measure",
    "gate": "gate:measure",
    "apply": "removals:measure",
    "check": "check_speed:measure",
    "hook": "hook_speed:measure",
    "audit": "audit_speed:measure",
    "duplicate": "duplicates:measure",
}
"""Each part's module and function."""


def _conditions(trial: Trial) -> str:
    about = Path("/proc/cpuinfo")
    lines = about.read_text().splitlines() if about.exists() else []
    models = (line.partition(":")[2].strip() for line in lines if line.startswith("model name"))
    return (
        f"Measured with {trial.jobs} jobs on "
        f"{os.cpu_count()} cores of {next(models, platform.machine())}, {platform.system()}, "
        f"Python {platform.python_version()}."
    )


def _measure(part: str, trial: Trial) -> Result:
    module, _, function = PARTS[part].partition(":")
    started = time.monotonic()
    result: Result = getattr(import_module(f"benchmarks.{module}"), function)(trial)
    print(f"\n## {part} (took {time.monotonic() - started:.0f} s)\n")
    print("\n\n".join(result.tables.values()), end="\n\n")
    for goal in result.goals:
        print(f"{goal.name}: {round(goal.value, 2):g}, limit {goal.limit:g}, {goal.verdict}")
    sys.stdout.flush()
    return structs.replace(result, conditions=_conditions(trial))


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(PARTS)}")
    parser.add_argument("--rounds", type=positive, default=9, help="timed rounds (default: 9)")
    parser.add_argument("--jobs", type=positive, default=os.cpu_count() or 1, help="for each tool")
    parser.add_argument("--no-write", action="store_true", help="leave the manual as it is")
    arguments = parser.parse_args()
    if not set(arguments.parts) <= PARTS.keys():
        parser.error(f"choose from {', '.join(PARTS)}")
    failed = False
    for part in arguments.parts or PARTS:
        try:
            result = _measure(part, Trial(arguments.rounds, arguments.jobs))
            if not arguments.no_write:
                manual.publish(part, result, list(PARTS))
        except BenchmarkError as error:
            print(f"error in {part}: {error}", file=sys.stderr)
            failed = True
    return failed


if __name__ == "__main__":
    exit_with(main)
