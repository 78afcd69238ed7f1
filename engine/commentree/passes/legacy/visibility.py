"""Which entries the regex script wrote for text that is no comment, and cannot be blamed for."""

import re

from commentree.corpus.files import File
from commentree.passes.record import Entry
from commentree.syntax.decoding import Source
from commentree.syntax.languages import catalog
from commentree.unit.regex_script import BLOCK, saw

_MARKER = re.compile(r"\s*(?:#|//|--|;)")


def misread(entry: Entry, file: File) -> bool:
    """Whether a retaining entry covers what is no unit, and the script would have taken it for one.

    Its range may take in real comments too: those next to a marker line in a string, and all up to
    the `*/` that follows a `/*` in one.
    """
    lines, span = Source.of(file.data, file.language).lines(), range(entry.start, entry.end + 1)
    if entry.removes or entry.end > len(lines):
        return False
    seen = {n for u in filter(saw, file.units) for n in range(u.start_line, u.end_line + 1)}
    if seen.isdisjoint(span):
        return True
    has_blocks = file.language and ("/*", "*/") in catalog.load(file.language).block
    rest, blocks = set(span) - seen, _block_lines("\n".join(lines)) if has_blocks else set()
    return bool(rest) and all(n in blocks or _MARKER.match(lines[n - 1]) for n in rest)


def _block_lines(text: str) -> set[int]:
    marked = re.sub(BLOCK, lambda block: "\0" + block[0].replace("\n", "\n\0"), text)
    return {number for number, line in enumerate(marked.split("\n"), 1) if "\0" in line}
