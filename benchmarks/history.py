"""Time a cold `count --history 24` beside tokei with a checkout for each of the same commits."""

import json
import tempfile
from pathlib import Path

from benchmarks.counting import emptied
from benchmarks.packages import home
from benchmarks.programs import COMMENTREE, BenchmarkError, find, run, version_of
from benchmarks.repositories import git
from benchmarks.results import Duel, Goal, Result, Trial
from benchmarks.tables import markdown
from benchmarks.timing import Contender, Timing, race

_POINTS = 24
_EACH_COMMIT = 'for commit; do git checkout --quiet --detach "$commit"; "$TOKEI" --no-ignore; done'


def _race(source: Path, trial: Trial) -> tuple[int, Timing, Timing]:
    """The files at the last point, and the times of `count` and of the loop."""
    with tempfile.TemporaryDirectory() as temporary:
        clone, tip = Path(temporary, "clone"), git(source, "rev-parse", "HEAD").decode().strip()
        git(Path(temporary), "clone", "--shared", str(source), str(clone))
        options = ("--all", f"--history={_POINTS}", f"--rev={tip}", f"--jobs={trial.jobs}")
        env = {"COMMENTREE_CACHE_DIR": str(Path(temporary, "cache"))}
        own = emptied(Contender([*COMMENTREE, "count", *options, "--format=json"], clone, env))
        counted = json.loads(run(own.command, cwd=clone, env=env).stdout)
        commits = [point["commit"] for point in counted["history"]]
        if len(commits) < _POINTS:
            raise BenchmarkError(f"{source} has commits in fewer than {_POINTS} months")
        peer = Contender(
            ["sh", "-ec", _EACH_COMMIT, "sh", *commits],
            clone,
            {"TOKEI": find("tokei"), "RAYON_NUM_THREADS": str(trial.jobs)},
        )
        own_timing, peer_timing = race(own, peer, rounds=trial.few_rounds, warmed=True)
        return counted["total"]["files"], own_timing, peer_timing


def measure(trial: Trial) -> Result:
    folder = home() / "trends"
    if not (clones := sorted(path.parent for path in folder.glob("*/.git"))):
        raise BenchmarkError(f"clone Redis and Vite into {folder}")
    rows, goals, duels = [], [], []
    for clone in clones:
        files, own, peer = _race(clone, trial)
        name = clone.name.title()
        rows.append((name, files, own.median, peer.median, own.ratio_to(peer)))
        goals.append(Goal(f"Cold `count --history 24` / tokei, {name}", own.over(peer), 0.8))
        duels.append(Duel(f"Cold count of 24 months, {name}", own.median, "tokei", peer.median))
    loop = f"Checkouts and tokei {version_of('tokei')} (s)"
    table = markdown(("Project", "Files", "count (s)", loop, "count / tokei"), rows)
    return Result({"history": table}, goals, duels)
