"""What a basis must show: a line that exists, or a name that does not."""

import posixpath
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from commentree.consolidation import dispositions, prose
from commentree.consolidation.record import Entry
from commentree.consolidation.snapshot import File, snapshot
from commentree.consolidation.workspace import FOLDER, Workspace
from commentree.corpus.config import Config
from commentree.corpus.git import SUBMODULE, Blob
from commentree.syntax.decoding import Source, is_binary
from commentree.unit.rules import BUILT_IN

_LINE = re.compile(r"(?i)\blines?\s+([0-9]{1,9})(?:\s*[-\N{EN DASH}]\s*([0-9]{1,9}))?\b")
_PATH_LINE = re.compile(r"(?<=\S):([0-9]{1,9})(?:-([0-9]{1,9}))?\b")
_PATH_START = re.compile(r"""^|(?<=[\s(\[{`'",;])""")
_ABSENT = re.compile(r"""(?i)\babsent:\s*(?:`([^`]+)`|["']?([^\s,;`"']*[\w$]))""")
_CITATION = re.compile(rf"(?i){_LINE.pattern[4:]}|\S+:[0-9]+(?:-[0-9]+)?|\babsent:\s*\S+")
_LONGEST_PATH = 300


class Weakness(NamedTuple):
    entry: Entry
    cause: str
    remedy: str
    uncited: bool = False
    """It lacks a citation, which the regex script never asked for."""


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", text.casefold())


def echoes(basis: str, comment: str) -> bool:
    """Whether a basis has just the comment's words. Beside a citation, only a whole copy counts."""
    rest, citations = _CITATION.subn(" ", basis)
    said, folded = _words(rest), comment.casefold()
    if not all(word in folded for word in said):
        return False
    own = _words(comment)
    copied = bool(own) and own in (said, _words(basis))
    return copied or (bool(said) and not citations and set(said) <= set(own))


def own_lines(entry: Entry) -> list[tuple[int, int]]:
    """The ranges of its own file that a basis cites."""
    name = re.escape(posixpath.basename(entry.file))
    folder = re.escape(posixpath.join(posixpath.dirname(entry.file), ""))
    by_path = re.findall(rf"(?<![\w./-])(?:{folder})?{name}{_PATH_LINE.pattern}", entry.basis)
    return [(int(a), int(b or a)) for a, b in _LINE.findall(entry.basis) + by_path]


def _absent_names(entry: Entry) -> list[str]:
    matches = _ABSENT.findall(entry.basis) if entry.disposition is dispositions.OBSOLETE else ()
    return [quoted or bare for quoted, bare in matches]


def _code(file: File) -> str:
    source, pieces, position = Source(file.data), [], 0
    for unit in file.units:
        pieces.append(source.text(position, unit.start_byte))
        position = unit.end_byte
    return " ".join([*pieces, source.text(position, len(file.data))])


class Baseline:
    """The commit against which bases are checked."""

    def __init__(self, workspace: Workspace, commit: str, config: Config) -> None:
        self._workspace, self._commit, self._config = workspace, commit, config
        self._lengths: dict[str, int] = {}

    @cached_property
    def _tree(self) -> dict[str, Blob]:
        return self._workspace.repository.tree(self._commit)

    def _length(self, path: str, known: bool = False) -> int:
        """In lines; 0 for a file that is not tracked. `known` spares listing the whole tree."""
        if path not in self._lengths:
            repository = self._workspace.repository
            if known and "_tree" not in self.__dict__ and len(self._lengths) < 30:
                data = repository.read_path(self._commit, path) or b""
            else:
                blob = self._tree.get(path)
                data = repository.read(blob.oid) if blob and blob.mode != SUBMODULE else b""
            self._lengths[path] = len(Source(data).view.splitlines())
        return self._lengths[path]

    def _cited(self, entry: Entry) -> Iterator[bool]:
        """For each citation, whether its lines exist."""
        for first, last in _LINE.findall(entry.basis):
            yield 0 < int(first) <= int(last or first) <= self._length(entry.file, known=True)
        for match in _PATH_LINE.finditer(entry.basis):
            before = entry.basis[: match.start()][-_LONGEST_PATH:].replace("\\", "/")
            # A path may hold spaces, and may start at the root or at the comment's own folder.
            paths = [
                posixpath.normpath(posixpath.join(folder, before[start.start() :].rstrip("`")))
                for start in _PATH_START.finditer(before)
                for folder in ("", posixpath.dirname(entry.file))
            ]
            yield 0 < int(match[1]) <= int(match[2] or match[1]) <= max(map(self._length, paths))

    def _still_present(self, names: set[str], also: Iterable[str]) -> dict[str, str]:
        """For each name that occurs in code, one file that has it."""
        if not names:
            return {}
        paths = self._workspace.repository.containing_text(self._commit, names).union(also)
        paths = {p for p in paths if not prose.is_prose(p) and not p.startswith(f"{FOLDER}/")}
        files = snapshot(
            self._workspace, sorted(paths), self._commit, self._config, BUILT_IN["atomic"]
        )
        present: dict[str, str] = {}
        for file in files.values():
            code = "" if is_binary(file.data) else _code(file)
            for name in names - present.keys():
                if name in code and re.search(rf"(?<!\w){re.escape(name)}(?!\w)", code):
                    present[name] = file.path
        return present

    def weaknesses(self, judged: Sequence[tuple[Entry, str]]) -> Iterator[Weakness]:
        """`judged` pairs each entry with the text of its unit."""
        claiming = [entry for entry, _ in judged if _absent_names(entry)]
        present = self._still_present(
            {name for entry in claiming for name in _absent_names(entry)},
            (entry.file for entry in claiming),
        )
        for entry, text in judged:
            if echoes(entry.basis, text):
                cause = "the basis has just the comment's own words"
                yield Weakness(entry, cause, "Say what in the code supports the judgement.")
            names = _absent_names(entry)
            for name in filter(present.__contains__, names):
                cause = f"the basis says that {name} is absent, but {present[name]} has it in code"
                yield Weakness(entry, cause, "Judge the comment again.")
            if entry.disposition and entry.disposition.needs_citation and not names:
                yield from self._uncited(entry, entry.disposition.name)

    def _uncited(self, entry: Entry, disposition: str) -> Iterator[Weakness]:
        cited = list(self._cited(entry))
        if not any(cited):
            cause = (
                "the citation in the basis names no line that exists at the baseline"
                if cited
                else f"`{disposition}` needs a citation in its basis"
            )
            absent = ", or write `absent: NAME`" if entry.removes else ""
            yield Weakness(entry, cause, f"Cite `line N` or a tracked `path:N`{absent}.", True)
