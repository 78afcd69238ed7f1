"""Time 5,000 removals, in one `judge --from` and one `apply`, beside a cold scan of the files."""

import json
import shutil
from pathlib import Path

from benchmarks import sweeping
from benchmarks.arguments import parser_for, positive
from benchmarks.catalogue import ACCURACY
from benchmarks.meanings import JUDGES
from benchmarks.programs import COMMENTREE, BenchmarkError, exit_with
from benchmarks.repositories import committed_copy, git
from benchmarks.tables import Cell, markdown
from benchmarks.timing import Contender, race

HEADINGS = (
    *("Language", "Files", "Removals", "judge (s)", "apply (s)", "Cold scan (s)", "Start-up (s)"),
    "Share of budget",
)
REMOVALS, SCANS = 5000, 5


def _scope(repository: Path) -> list[str]:
    scanned = sweeping.commentree(repository, "scan", "--no-cache", "--format=jsonl")
    units = [unit for unit in map(json.loads, scanned.splitlines()) if not unit["protected"]]
    if len(units) < REMOVALS:
        raise BenchmarkError(f"{repository.name} has only {len(units):,} unprotected units")
    return list(dict.fromkeys(unit["path"] for unit in units[:REMOVALS]))


def measure(repository: Path, rounds: int) -> list[Cell]:
    scope = _scope(repository)
    units = sweeping.start(repository, *scope)
    judged, unjudged, empty = (repository.with_name(n) for n in ("judged", "unjudged", "empty"))
    judged.write_bytes(sweeping.judgements(units))
    shutil.copytree(repository / ".consolidation", unjudged)
    empty.mkdir()

    def restart() -> None:
        git(repository, "reset", "--hard")
        shutil.rmtree(repository / ".consolidation")
        shutil.copytree(unjudged, repository / ".consolidation")

    scan = [*COMMENTREE, "scan", "--no-cache", "--format=jsonl"]
    env = sweeping.environment(repository)
    timings = race(
        Contender([*scan, *scope], cwd=repository, prepare=restart),
        Contender(scan, cwd=empty),
        Contender([*COMMENTREE, "judge", "--from", judged], cwd=repository, env=env),
        Contender([*COMMENTREE, "apply", "--skip-unsafe"], cwd=repository, env=env),
        rounds=rounds,
    )
    cold, start_up, judge, apply = (timing.median for timing in timings)
    share = (judge + apply) / (SCANS * cold + 2 * start_up)
    return [len(scope), len(units), judge, apply, cold, start_up, share]


def main() -> int:
    parser = parser_for(__doc__, {name: ACCURACY[name] for name in JUDGES})
    parser.add_argument("--rounds", type=positive, default=5, help="timed rounds (default: 5)")
    arguments, rows = parser.parse_args(), []
    for corpus in arguments.corpora:
        with committed_copy(corpus.folder()) as repository:
            rows.append([corpus.language, *measure(repository, arguments.rounds)])
    print(markdown(HEADINGS, rows))
    return 0


if __name__ == "__main__":
    exit_with(main)
