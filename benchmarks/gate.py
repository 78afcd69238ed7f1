"""Time `gate` on a pass of 30 removals beside a cold scan of the repository that holds it."""

import json
import shutil
import tempfile
from pathlib import Path

from benchmarks.catalogue import ACCURACY, SPEED
from benchmarks.corpora import Corpus, megabytes
from benchmarks.programs import COMMENTREE, BenchmarkError, run
from benchmarks.repositories import committed_copy, git
from benchmarks.results import Result, Trial
from benchmarks.tables import markdown
from benchmarks.timing import Contender, race

HEADINGS = ("Files", "MB", "Removals", "gate (s)", "Cold scan (s)", "gate / scan")
FILES, REMOVALS, SCOPE_FILES = 10_000, 30, 10


def gather(corpora: list[Corpus], count: int, folder: Path) -> list[Path]:
    """An even sample of the corpora's files."""
    listed = [(corpus, file) for corpus in corpora for file in corpus.files()]
    if len(listed) < count:
        raise BenchmarkError(f"these corpora have only {len(listed):,} files")
    copies = []
    for corpus, file in (listed[index * len(listed) // count] for index in range(count)):
        copy = folder / corpus.language / file.relative_to(corpus.folder())
        copy.parent.mkdir(parents=True, exist_ok=True)
        copies.append(shutil.copyfile(file, copy))
    return copies


def make_pass(repository: Path, env: dict[str, str]) -> None:
    def commentree(*arguments: str, stdin: bytes = b"") -> bytes:
        return run([*COMMENTREE, *arguments], cwd=repository, env=env, stdin=stdin).stdout

    counts = json.loads(commentree("count", "--by=file", "--format=json"))
    doubtful = {problem["path"] for problem in counts["problems"]}
    rows = [r for r in counts["rows"] if r["units"] - r["protected"] >= REMOVALS // SCOPE_FILES]
    paths = sorted({row["key"] for row in rows} - doubtful)
    commentree("start", "--scope", *paths[:: len(paths) // SCOPE_FILES or 1][:SCOPE_FILES])
    units = json.loads(commentree("show", "--format=json"))["units"]
    free = [unit["id"] for unit in units if not unit.get("guarded")]
    going = set(free[:: len(free) // REMOVALS or 1][:REMOVALS])
    judgements = (
        {
            "id": unit["id"],
            "disposition": "regenerable" if unit["id"] in going else "keep",
            "basis": f"line {unit['start_line']}",
        }
        for unit in units
    )
    commentree("judge", "--from=-", stdin="\n".join(map(json.dumps, judgements)).encode())
    applied = json.loads(commentree("apply", "--commit", "--format=json"))
    if applied["removed"] != REMOVALS:
        raise BenchmarkError(f"the pass removed {applied['removed']} units, not {REMOVALS}")


def measure(trial: Trial) -> Result:
    jobs = f"--jobs={trial.jobs}"
    with tempfile.TemporaryDirectory() as folder:
        files = gather(list((ACCURACY | SPEED).values()), FILES, Path(folder, "code"))
        env = {"HOME": folder, "COMMENTREE_CACHE_DIR": str(Path(folder, "cache"))}
        with committed_copy(Path(folder, "code")) as repository:
            git(repository, "config", "user.name", "benchmark")
            git(repository, "config", "user.email", "benchmark@example.invalid")
            make_pass(repository, env)
            gate, scan = race(
                Contender([*COMMENTREE, "gate"], repository, env),
                Contender(
                    [*COMMENTREE, "scan", "--no-cache", "--format=jsonl", jobs], repository, env
                ),
                rounds=trial.few_rounds,
                warmed=True,
            )
        sizes = (len(files), megabytes(files), REMOVALS)
    row = (*sizes, gate.median, scan.median, gate.ratio_to(scan))
    return Result({"gate": markdown(HEADINGS, [row])})
