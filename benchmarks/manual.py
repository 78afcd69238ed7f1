"""Put results into the manual, between `<!-- measured: NAME -->` and `<!-- end -->`."""

import re
from pathlib import Path

from msgspec import json

from benchmarks import chart
from benchmarks.programs import BenchmarkError
from benchmarks.results import Result
from benchmarks.tables import markdown

DOCS = Path(__file__).parent.parent / "docs"


def _summary(results: list[Result]) -> str:
    rows = [
        (goal.name, f"{round(goal.value, 2):g}", f"{goal.limit:g}", goal.verdict)
        for result in results
        for goal in result.goals
    ]
    conditions = " ".join(dict.fromkeys(result.conditions for result in results))
    return f"{markdown(('Figure', 'Measured', 'Limit', 'Verdict'), rows)}\n\n{conditions}"


def place(docs: Path, name: str, table: str) -> None:
    marked = re.compile(rf"(?s)(<!-- measured: {re.escape(name)} -->\n).*?(<!-- end -->)")
    pages = [page for page in docs.glob("*.md") if marked.search(page.read_text("utf-8"))]
    if not pages:
        raise BenchmarkError(f"no page in {docs} has the mark <!-- measured: {name} -->")
    for page in pages:
        text = marked.sub(lambda m: f"{m[1]}\n{table}\n\n{m[2]}", page.read_text("utf-8"))
        page.write_text(text, "utf-8")


def publish(docs: Path, part: str, result: Result, order: list[str]) -> None:
    """The summary and the chart also show the other parts, as they were last measured."""
    store = docs / "benchmarks.json"
    known = json.decode(store.read_bytes(), type=dict[str, Result]) if store.exists() else {}
    known[part] = Result({}, result.goals, result.duels, result.conditions)
    known = {name: known[name] for name in order if name in known}
    store.write_bytes(json.format(json.encode(known)) + b"\n")
    for name, table in (result.tables | {"summary": _summary(list(known.values()))}).items():
        place(docs, name, table)
    duels = [duel for each in known.values() for duel in each.duels]
    (docs / "benchmarks.svg").write_text(chart.svg(duels), "utf-8")
