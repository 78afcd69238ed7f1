"""Put results into the manual, between `<!-- measured: NAME -->` and `<!-- end -->`."""

import re
from pathlib import Path

from msgspec import json

from benchmarks import chart
from benchmarks.programs import BenchmarkError
from benchmarks.results import Result
from benchmarks.tables import markdown

ROOT = Path(__file__).parent.parent
PAGES = ("benchmarks/README.md", "docs/evidence.md")


def summaries(results: list[Result]) -> dict[str, str]:
    """The tables that span all parts: each figure beside its limit, and the ratios to a peer."""
    goals = [(goal, f"{round(goal.value, 2):g}") for result in results for goal in result.goals]
    limits = [(goal.name, value, f"{goal.limit:g}", goal.verdict) for goal, value in goals]
    ratios = [(goal.name, value) for goal, value in goals if " / " in goal.name]
    conditions = " ".join(dict.fromkeys(result.conditions for result in results))
    return {
        "summary": markdown(("Figure", "Measured", "Limit", "Verdict"), limits),
        "speed": f"{markdown(('commentree / peer', 'Ratio'), ratios)}\n\n{conditions}",
    }


def place(name: str, table: str, root: Path = ROOT) -> None:
    marked = re.compile(rf"(?s)(<!-- measured: {re.escape(name)} -->\n).*?(<!-- end -->)")
    pages = [root / page for page in PAGES if marked.search((root / page).read_text("utf-8"))]
    if not pages:
        raise BenchmarkError(f"put the mark <!-- measured: {name} --> in {' or '.join(PAGES)}")
    for page in pages:
        text = marked.sub(lambda m: f"{m[1]}\n{table}\n\n{m[2]}", page.read_text("utf-8"))
        page.write_text(text, "utf-8")


def publish(part: str, result: Result, order: list[str], root: Path = ROOT) -> None:
    """Write one part's tables. The summaries and the chart keep the other parts' last figures."""
    store = root / "benchmarks/results.json"
    known = json.decode(store.read_bytes(), type=dict[str, Result]) if store.exists() else {}
    known[part] = Result({}, result.goals, result.duels, result.conditions)
    known = {name: known[name] for name in order if name in known}
    store.write_bytes(json.format(json.encode(known)) + b"\n")
    for name, table in (result.tables | summaries(list(known.values()))).items():
        place(name, table, root)
    duels = [duel for each in known.values() for duel in each.duels]
    (root / "docs/benchmarks.svg").write_text(chart.svg(duels), "utf-8")
