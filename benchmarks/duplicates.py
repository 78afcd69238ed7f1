"""Time the `duplicate` lane on real comments, and on ten times as many."""

import random
import tempfile
from pathlib import Path

import commentree
from benchmarks.catalogue import SPEED
from benchmarks.programs import COMMENTREE, BenchmarkError
from benchmarks.results import Goal, Result, Trial
from benchmarks.tables import markdown
from benchmarks.timing import Contender, race

UNITS, FACTOR = 15_000, 10
UNITS_IN_FILE = 100


def real_comments(count: int) -> list[str]:
    """Each on one line, and in an order that makes any stretch of them a fair sample."""
    units = commentree.scan([str(corpus.folder()) for corpus in SPEED.values()])
    texts = [" ".join(unit.text.split()) for unit in units if not unit.protected]
    if len(texts) < count:
        raise BenchmarkError(f"the corpora have only {len(texts):,} units")
    return random.Random(1).sample(texts, count)


def auditor(folder: Path, texts: list[str]) -> Contender:
    """The files hold next to no code, so that parsing does not hide the lane's own growth."""
    folder.mkdir()
    for start in range(0, len(texts), UNITS_IN_FILE):
        source = "".join(f"# {text}\npass\n" for text in texts[start : start + UNITS_IN_FILE])
        (folder / f"{start}.py").write_text(f"pass\npass\n{source}", encoding="utf-8")
    flags = ["--lanes=duplicate", "--all", "--no-cache", "--jobs=1", "--format=json"]
    return Contender([*COMMENTREE, "audit", *flags], cwd=folder, accept=(0, 1))


def measure(trial: Trial) -> Result:
    few, many = UNITS, FACTOR * UNITS
    texts = real_comments(many)
    with tempfile.TemporaryDirectory() as temporary:
        trees = [auditor(Path(temporary, str(size)), texts[:size]) for size in (few, many)]
        small, large = race(*trees, rounds=trial.few_rounds, warmed=True)
    rows = [(few, small.median, ""), (many, large.median, large.ratio_to(small))]
    return Result(
        {"duplicate": markdown(("Units", "Seconds", "Ratio"), rows)},
        [Goal("Ten times the units: time of `duplicate`", large.over(small), 12)],
    )
