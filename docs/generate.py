"""Rewrite what the manual takes from the code: `python -m docs.generate`."""

import re
from collections import defaultdict
from pathlib import Path
from tempfile import TemporaryDirectory

from commentree.report import lanes as wording
from commentree.service import lanes, reference
from commentree.service.passes import skill
from commentree.syntax.languages import catalog
from commentree.syntax.languages.language import Language
from docs import schema

ROOT = Path(__file__).parent.parent

READERS = {
    "faults": "A lexer, because the grammar misreads ordinary code",
    "speed": "A lexer, which gives the query's answer faster",
    "no grammar": "A lexer, because no usable grammar comes with the install",
    "query": "The query; a lexer where the grammar cannot parse a file",
    "pygments": "The query; Pygments must agree where the grammar cannot parse a file",
    "layers": "The language of each layer, in a [template](#templates) or [notebook](#notebooks)",
}


def _reader(language: Language) -> str:
    """The key in `READERS` of what finds this language's comments."""
    if language.lexer:
        return language.lexer.decides_for or "query"
    return "layers" if language.template or language.notebook else "pygments"


def languages_table() -> str:
    titles: dict[tuple[str, str], list[str]] = defaultdict(list)
    for listed in reference.languages().languages:
        language = catalog.load(listed.name)
        titles[_reader(language), language.tier].append(language.title)
    rows = ["| What finds the comments | Verified | Supported |", "|---|---|---|"]
    for reader, description in READERS.items():
        cells = (", ".join(titles[reader, tier]) for tier in ("verified", "supported"))
        rows.append(f"| {description} | {' | '.join(cells)} |")
    return "\n".join(rows)


def lanes_page() -> str:
    """The table of the lanes, with their default levels, and a section for each."""
    with TemporaryDirectory() as unconfigured:
        listed = lanes.lanes(folder=unconfigured).lanes
    rows = [wording.COLUMNS[:-1], ["---"] * (len(wording.COLUMNS) - 1)]
    rows += [(f"[`{name}`](#{name})", *rest) for name, *rest, _ in map(wording.row, listed)]
    sections = ("\n\n".join([f"## {lane.name}", *wording.explained(lane)]) for lane in listed)
    return "\n\n".join(["\n".join(f"| {' | '.join(row)} |" for row in rows), *sections])


def filled(page: str, name: str, text: str) -> str:
    """The page, with `text` between its `<!-- generated: NAME -->` and `<!-- end -->`."""
    marked = re.compile(rf"(?s)(<!-- generated: {name} -->\n).*?(<!-- end -->)")
    return marked.sub(lambda m: f"{m[1]}\n{text}\n\n{m[2]}", (ROOT / page).read_text("utf-8"))


def generated() -> dict[str, str]:
    """What each generated file should hold, by its path from the root."""
    return {
        "docs/judging.md": skill.text().decode().partition("---\n\n")[2],
        "docs/lanes.md": filled("docs/lanes.md", "lanes", lanes_page()),
        "docs/languages.md": filled("docs/languages.md", "languages", languages_table()),
        "schemas/config.json": schema.of_config(),
        "schemas/results.json": schema.of_results(),
    }


if __name__ == "__main__":
    for path, content in generated().items():
        (ROOT / path).write_bytes(content.encode())
