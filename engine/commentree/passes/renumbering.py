"""Moves a carried judgement to its unit's new place, with the lines that its basis cites."""

import re
from functools import cache

from msgspec.structs import replace

from commentree.corpus.revision import Revision
from commentree.passes.carrying import Carried
from commentree.passes.record import Entry
from commentree.passes.record.scope import is_inside
from commentree.syntax.decoding import Source

_CITED = re.compile(
    r"(?i)(?P<lead>\blines?\s+|(?P<path>[\w./-]+):)"
    r"(?P<lines>[0-9]{1,9}(?:(?(path)-|\s*[-\N{EN DASH}]\s*)[0-9]{1,9})?)\b"
)


class Renumbering:
    def __init__(self, old: str | None, new: Revision) -> None:
        """`old` is the commit at which the judgements were made, or None if it is lost."""
        self._old, self._new = new.at(old), new
        self._numbers = cache(self._new_numbers)

    def _new_numbers(self, old_path: str, path: str) -> list[int]:
        """For each old line, from 0, its new number. A lost one gets that of the next."""
        from rapidfuzz.distance import Indel

        versions = self._old.load(old_path), self._new.load(path)
        before, after = (Source(data or b"").view.splitlines() for data in versions)
        return [
            min(step.dest_start + 1 + (offset if step.tag == "equal" else 0), len(after))
            for step in (Indel.opcodes(before, after) if after else ())
            for offset in range(step.src_end - step.src_start)
        ]

    def moved(self, carried: Carried) -> Entry:
        old, new, _ = carried

        def renumber(match: re.Match[str]) -> str:
            path = match["path"] or old.file
            if not is_inside(path):
                return match[0]
            new_path, shift = (new.file, new.start - old.start) if path == old.file else (path, 0)
            known = self._numbers(path, new_path)
            numbers = [
                known[number - 1] if 0 < number <= len(known) else max(number + shift, 1)
                for number in map(int, re.findall("[0-9]+", match["lines"]))
            ]
            lead = f"{new_path}:" if match["path"] else match["lead"]
            return lead + "-".join(map(str, numbers))

        basis = _CITED.sub(renumber, old.basis)
        return replace(old, file=new.file, start=new.start, end=new.end, id=new.id, basis=basis)
