"""What the script could see of a file. Its records are not blamed for the rest."""

import posixpath
import re

from commentree.corpus.files import File
from commentree.passes.authors import FirstRelease
from commentree.passes.record import Entry
from commentree.syntax.languages import catalog
from commentree.syntax.languages.detection import extension_of
from commentree.syntax.sources import source_of
from commentree.unit.model import Unit

_BLOCK = r"(?s)/\*.*?(?:\*/|\Z)"
_MARKER = re.compile(r"\s*(?:#|//|--|;)")
_SUFFIXES = """
    c h cpp cc cxx hpp hxx java js mjs ts tsx jsx go rs swift kt kts groovy gradle scala cs php css
    scss less dart py pyw rb sh bash zsh fish yaml yml toml r pl pm tcl ini mk dockerfile sql lua
    hs lhs elm ada adb vhd vhdl lisp clj cljs cljc el scm rkt asm
"""


class Script(FirstRelease):
    name = "the regex script"
    is_strict = False

    def read_without_grammar(self, path: str) -> bool:
        return _suffix(path) in _SUFFIXES.split()

    def saw(self, unit: Unit) -> bool:
        if not self.read_without_grammar(unit.path) or unit.kind == "docstring":
            return False
        if _suffix(unit.path) == "php" and re.search(r"(?m)^\s*#", re.sub(_BLOCK, "", unit.text)):
            return False
        return unit.text.startswith("/*") or (
            unit.kind != "block" and unit.placement == "standalone"
        )

    def misread(self, entry: Entry, file: File) -> bool:
        """Whether an entry keeps lines that only look like comments, as in a string.

        It may take in real ones too: those next to such a line, or before the next `*/`.
        """
        lines, span = source_of(file.data, file.language).lines(), range(entry.start, entry.end + 1)
        if entry.removes or entry.end > len(lines):
            return False
        units = filter(self.saw, file.units)
        seen = {number for u in units for number in u.line_range}
        if seen.isdisjoint(span):
            return True
        has_blocks = file.language and ("/*", "*/") in catalog.load(file.language).block
        rest, blocks = set(span) - seen, _block_lines("\n".join(lines)) if has_blocks else set()
        return bool(rest) and all(n in blocks or _MARKER.match(lines[n - 1]) for n in rest)


def _suffix(path: str) -> str:
    return extension_of(posixpath.basename(path))[1:]


def _block_lines(text: str) -> set[int]:
    marked = re.sub(_BLOCK, lambda block: "\0" + block[0].replace("\n", "\n\0"), text)
    return {number for number, line in enumerate(marked.split("\n"), 1) if "\0" in line}
