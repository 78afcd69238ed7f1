"""Time `check` of a small change in a large repository, beside Python's import of click.

`check` with `drift` is timed beside a plain one. That change edits a function which another file
names, so the lane has to search the tree.
"""

import shutil
import sys
import tempfile
from itertools import count
from pathlib import Path

from benchmarks.catalogue import ACCURACY, SPEED
from benchmarks.gate import FILES, gather
from benchmarks.programs import COMMENTREE, BenchmarkError, run
from benchmarks.repositories import committed_copy, declare_lanes, git
from benchmarks.results import Goal, Result, Trial
from benchmarks.tables import markdown
from benchmarks.timing import Contender, race

HEADINGS = ("Change", "check (s)", "import click (s)", "check / import")
CHANGED_FILES = 3
DRIFT_HEADINGS = ("Cache", "check (s)", "with drift (s)", "with drift / check")
SORTS = "def newest_posts(posts):\n    # Newest first.\n    return sorted(posts, reverse=True)\n"
SHOWS = "# newest_posts gives them in reverse.\nshown = posts[:10]\n"
ADDITION = "\n\n# The peer gives up after {0} tries.\ndef added_{0}():\n    return {0}\n"


def _time_drift(repository: Path, cache: Path, trial: Trial) -> tuple[str, list[Goal]]:
    (repository / "feed.py").write_text(SORTS.replace(", reverse=True", ""))
    env, rows, goals = {"COMMENTREE_CACHE_DIR": str(cache)}, [], []
    commands = [
        [*COMMENTREE, "check", f"--lanes={lanes}"] for lanes in ("default", "default,drift")
    ]
    if b"page.py:1" not in run(commands[1], cwd=repository, env=env).stdout:
        raise BenchmarkError("drift did not find the comment in the other file")
    for name, prepare in (("Warm", lambda: None), ("Cold", lambda: shutil.rmtree(cache))):
        contenders = (Contender(each, repository, env, prepare=prepare) for each in commands)
        plain, drift = race(*contenders, rounds=trial.rounds)
        rows.append((name, plain.median, drift.median, drift.ratio_to(plain)))
        goals.append(Goal(f"{name} `check` with `drift` / plain `check`", drift.over(plain), 2))
    return markdown(DRIFT_HEADINGS, rows), goals


def measure(trial: Trial) -> Result:
    with tempfile.TemporaryDirectory() as folder:
        gather(list((ACCURACY | SPEED).values()), FILES, Path(folder, "code"))
        Path(folder, "code", "feed.py").write_text(SORTS)
        Path(folder, "code", "page.py").write_text(SHOWS)
        env = {"COMMENTREE_CACHE_DIR": str(Path(folder, "cache"))}
        with committed_copy(Path(folder, "code")) as repository:
            declare_lanes(repository)
            git(repository, "switch", "--create", "topic")
            sources = sorted(repository.rglob("*.py"), key=lambda file: file.stat().st_size)
            edited, serial = sources[len(sources) // 2 :][:CHANGED_FILES], count()

            def edit(file: Path = edited[0]) -> None:
                file.write_bytes(file.read_bytes() + ADDITION.format(next(serial)).encode())

            for file in edited:
                edit(file)
            git(repository, "status")
            command = [*COMMENTREE, "check"]
            fresh, warm, click = race(
                Contender(command, repository, env, prepare=edit),
                Contender(command, repository, env),
                Contender([sys.executable, "-c", "import click"]),
                rounds=trial.rounds,
            )
            drift, drift_goals = _time_drift(repository, Path(folder, "cache"), trial)
    rows = [
        (name, timing.median, click.median, timing.ratio_to(click))
        for name, timing in (("In the cache", warm), ("One file edited since", fresh))
    ]
    goal = Goal("Warm `check` of a small change / `import click`", warm.over(click), 6)
    return Result({"check": f"{markdown(HEADINGS, rows)}\n\n{drift}"}, [goal, *drift_goals])
