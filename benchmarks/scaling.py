"""Time the `duplicate` lane on real comments, and on ten times as many."""

import argparse
import random
import sys
import tempfile
from pathlib import Path

import commentree
from benchmarks.arguments import positive
from benchmarks.catalogue import SPEED
from benchmarks.programs import COMMENTREE, BenchmarkError, exit_with
from benchmarks.tables import markdown
from benchmarks.timing import Contender, race

FACTOR, MOST_RATIO = 10, 12
UNITS_IN_FILE = 100


def real_comments(count: int) -> list[str]:
    """Each on one line, and in an order that makes any stretch of them a fair sample."""
    units = commentree.scan([str(corpus.folder()) for corpus in SPEED.values()])
    texts = [" ".join(unit.text.split()) for unit in units if not unit.protected]
    if len(texts) < count:
        raise BenchmarkError(f"the corpora have only {len(texts):,} units; lower --units")
    return random.Random(1).sample(texts, count)


def auditor(folder: Path, texts: list[str]) -> Contender:
    """The files hold next to no code, so that parsing does not hide the lane's own growth."""
    folder.mkdir()
    for start in range(0, len(texts), UNITS_IN_FILE):
        source = "".join(f"# {text}\npass\n" for text in texts[start : start + UNITS_IN_FILE])
        (folder / f"{start}.py").write_text(f"pass\npass\n{source}", encoding="utf-8")
    flags = ["--lanes=duplicate", "--all", "--no-cache", "--jobs=1", "--format=json"]
    return Contender([*COMMENTREE, "audit", *flags], cwd=folder, accept=(0, 1))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--units", type=positive, default=15_000, help="in the smaller tree")
    parser.add_argument("--rounds", type=positive, default=3)
    arguments = parser.parse_args()
    few, many = arguments.units, FACTOR * arguments.units
    texts = real_comments(many)
    with tempfile.TemporaryDirectory() as temporary:
        trees = [auditor(Path(temporary, str(size)), texts[:size]) for size in (few, many)]
        small, large = race(*trees, rounds=arguments.rounds)
    rows = [(few, small.median, ""), (many, large.median, large.ratio_to(small))]
    print(markdown(("Units", "Seconds", "Ratio"), rows))
    if large.median > MOST_RATIO * small.median:
        print(f"{FACTOR} times the units took over {MOST_RATIO} times as long", file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    exit_with(main)
