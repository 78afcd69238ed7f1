"""The harshest pass on real notebooks and templates, judged by the tools that read them."""

import json
from pathlib import Path

from benchmarks import manual, sweeping
from benchmarks.arguments import parser_for
from benchmarks.corpora import Corpus, Part
from benchmarks.meanings import REJECTED
from benchmarks.meanings.layered import JUDGES
from benchmarks.packages import Debian, PyPI
from benchmarks.programs import exit_with
from benchmarks.repositories import committed_copy
from benchmarks.tables import Cell, markdown
from commentree.syntax.languages import catalog

HEADINGS = (
    *("Files", "Judge", "Count", "Judge rejects", "Units", "Refused", "Files edited"),
    "Broken or changed",
)
CORPORA = {
    "notebook": Corpus("notebook", (), (Part(PyPI("holoviews==1.14.9"), ("**/*.ipynb",)),)),
    "jinja": Corpus(
        "jinja",
        (),
        (
            Part(PyPI("debops==3.2.4"), ("**/*.j2",)),
            Part(PyPI("dbt-adapters==1.13.0"), ("**/*.sql",)),
            Part(PyPI("nbconvert==7.16.4"), ("**/*.html.j2",)),
            Part(PyPI("sphinx==8.1.3"), ("sphinx/themes/**/*.html", "sphinx/themes/**/*.jinja")),
        ),
    ),
    "erb": Corpus(
        "erb",
        (),
        (
            Part(Debian("redmine"), ("**/*.erb",)),
            Part(Debian("puppet-module-puppetlabs-apache"), ("**/*.erb",)),
        ),
    ),
}


def _sweep(repository: Path) -> tuple[int, int]:
    """How many units there are, and how many stay. The guard is overruled, so only proof holds."""
    lines = sweeping.start(repository, ".").splitlines()
    unguarded = (json.dumps(json.loads(line) | {"unguard": "a benchmark"}) for line in lines)
    sweeping.commentree(repository, "judge", "--from=-", stdin="\n".join(unguarded).encode())
    sweeping.commentree(repository, "apply", "--skip-unsafe", "--commit")
    sweeping.commentree(repository, "gate")
    entries = sweeping.entries(repository)
    return len(entries), sum(bool(entry.retained) for entry in entries)


def measure(folder: Path, kind: str) -> tuple[list[Cell], list[Path]]:
    """A row of the table, and the files that their judge no longer reads as it did."""
    before = sorted(path for path in folder.rglob("*") if path.is_file())
    judge = JUDGES[kind]
    with committed_copy(folder) as repository:
        swept = _sweep(repository)
        after = [repository / path.relative_to(folder) for path in before]
        edited = sum(a.read_bytes() != b.read_bytes() for a, b in zip(before, after, strict=True))
        old, new = judge.digests(before), judge.digests(after)
    changed = [path for path, a, b in zip(before, old, new, strict=True) if a != b]
    counts = (len(before), old.count(REJECTED), *swept, edited, len(changed))
    return [catalog.load(kind).title, judge.name, *counts], changed


def main() -> int:
    corpora = parser_for(__doc__, CORPORA).parse_args().corpora
    results = [measure(corpus.folder(), corpus.language) for corpus in corpora]
    print(table := markdown(HEADINGS, [row for row, _ in results]))
    changed = [path for _, paths in results for path in paths]
    print(*(f"Changed: {path}\n" for path in changed), sep="", end="")
    if len(corpora) == len(CORPORA):
        manual.place("layered", table)
    return 1 if changed else 0


if __name__ == "__main__":
    exit_with(main)
