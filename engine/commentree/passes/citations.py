"""What a basis must show: a line that exists, or a name that does not."""

import posixpath
import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from commentree.corpus.files import File
from commentree.corpus.workspace import FOLDER
from commentree.passes.record import Entry, dispositions
from commentree.passes.record.scope import is_inside
from commentree.passes.state import Pass
from commentree.syntax.languages import catalog
from commentree.syntax.sources import source_of
from commentree.unit.rules import BUILT_IN

_LINE = re.compile(r"(?i)\blines?\s+([0-9]{1,9})(?:\s*[-\N{EN DASH}]\s*([0-9]{1,9}))?\b")
_PATH_LINE = re.compile(r"(?<=\S):([0-9]{1,9})(?:-([0-9]{1,9}))?\b")
_PATH_START = re.compile(r"""^|(?<=[\s(\[{`'",;])""")
_ABSENT = re.compile(r"""(?i)\babsent:\s*(?:`([^`]+)`|["']?([^\s,;`"']*[\w$]))""")
_CITATION = re.compile(rf"(?i){_LINE.pattern[4:]}|(?<!\S)\S+:[0-9]+(?:-[0-9]+)?|\babsent:\s*\S+")
_LONGEST_PATH = 300
_RUNS_WITH = {
    **dict.fromkeys(("kotlin", "scala", "groovy", "clojure"), ("java",)),
    **dict.fromkeys(("fsharp", "vbnet", "razor", "aspx"), ("csharp",)),
    "html": ("javascript",),
    "notebook": ("python", "r", "julia"),
    "elixir": ("erlang",),
    "swift": ("objc",),
    "ocaml_interface": ("ocaml",),
}


class Flaw(NamedTuple):
    """What speaks against a judgement."""

    entry: Entry
    cause: str
    remedy: str
    uncited: bool = False
    """Whether the basis lacks a citation, which the regex script never asked for."""


class Citation(NamedTuple):
    path: str
    first: int
    last: int


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", text.casefold())


def _echoes(basis: str, comment: str) -> bool:
    """Whether a basis has just the comment's words. Beside a citation, only a whole copy counts."""
    rest, citations = _CITATION.subn(" ", basis)
    said, own = _words(rest), _words(comment)
    copied = bool(own) and own in (said, _words(basis))
    return copied or (bool(said) and not citations and set(said) <= set(own))


def cites_only_itself(entry: Entry, placement: str) -> bool:
    """Whether a keep points at no line but its comment's own, on which there is no code."""
    if entry.disposition is not dispositions.KEEP or placement != "standalone":
        return False
    cited = list(_citations(entry))
    return bool(cited) and all(
        any(
            c.path == entry.file and entry.start <= c.first <= c.last <= entry.end for c in readings
        )
        for readings in cited
    )


def _absent_names(entry: Entry) -> list[str]:
    matches = _ABSENT.findall(entry.basis) if entry.disposition is dispositions.OBSOLETE else ()
    return [quoted or bare for quoted, bare in matches]


def _must_cite(entry: Entry) -> bool:
    return bool(entry.disposition and entry.disposition.needs_citation and not _absent_names(entry))


def _citations(entry: Entry) -> Iterator[list[Citation]]:
    """The readings of each citation: a path may hold spaces, or start at the comment's folder."""
    for first, last in _LINE.findall(entry.basis):
        yield [Citation(entry.file, int(first), int(last or first))]
    for match in _PATH_LINE.finditer(entry.basis):
        before = entry.basis[: match.start()][-_LONGEST_PATH:].replace("\\", "/")
        paths = [
            posixpath.normpath(posixpath.join(folder, before[start.start() :].rstrip("`")))
            for start in _PATH_START.finditer(before)
            for folder in ("", posixpath.dirname(entry.file))
        ]
        first, last = int(match[1]), int(match[2] or match[1])
        yield [Citation(path, first, last) for path in paths if is_inside(path)]


def cited_lines(pass_: Pass, entry: Entry) -> Iterator[Citation]:
    """What a basis cites that exists at the baseline."""
    for readings in _citations(entry):
        real = (c for c in readings if 0 < c.first <= c.last <= len(pass_.lines(c.path)))
        yield from islice(real, 1)


def _uncited(entry: Entry, tried: bool, typed: str | None) -> Flaw:
    cause = (
        "the citation in the basis names no line that exists at the baseline"
        if tried or not entry.disposition
        else f"`{typed or entry.disposition.name}` needs a citation in its basis"
    )
    absent = ", or write `absent: NAME`" if entry.removes else ""
    return Flaw(entry, cause, f"Cite `line N` or a tracked `path:N`{absent}.", True)


def _code(file: File) -> str:
    source, pieces, position = source_of(file.data, file.language), [], 0
    for unit in file.units:
        pieces.append(source.text(position, unit.start_byte))
        position = unit.end_byte
    return " ".join([*pieces, source.text(position, len(file.data))])


def _has_word(code: str, word: str) -> bool:
    return bool(re.search(rf"(?<!\w){re.escape(word)}(?!\w)", code))


def _platforms(language: str) -> set[str]:
    """The language, those that it builds on, and those whose names it uses without a binding."""
    found = set(language.split("+")) - {catalog.TEXT}
    for name in list(found):
        if parent := catalog.load(name).inherits:
            found |= _platforms(parent)
    return found.union(*(_RUNS_WITH.get(name, ()) for name in found))


def _share_names(one: File, other: File) -> bool:
    """Whether a word in one file's code can be the name that a comment in the other means."""
    if not (one.language and other.language):
        return False
    return not _platforms(one.language).isdisjoint(_platforms(other.language))


def _refutations(pass_: Pass, entries: Sequence[Entry]) -> dict[tuple[str, str], str]:
    """By an entry's file and a name that it calls absent, a file whose code has that name."""
    claims = {(entry.file, name) for entry in entries for name in _absent_names(entry)}
    holders = pass_.revision.holding({name.encode(errors="surrogateescape") for _, name in claims})
    paths = {p for p in holders if not p.startswith(f"{FOLDER}/")} | {p for p, _ in claims}
    files = pass_.workspace.reader.whole(pass_.revision, sorted(paths), BUILT_IN["atomic"])
    found: dict[tuple[str, str], str] = {}
    for file in files.values():
        code = _code(file) if file.language else ""
        for path, name in claims - found.keys():
            if name in code and _share_names(file, files[path]) and _has_word(code, name):
                found[path, name] = file.path
    return found


def flaws(
    pass_: Pass, judged: Sequence[tuple[Entry, str]], typed: Mapping[str, str] | None = None
) -> Iterator[Flaw]:
    """What is wrong with the bases of some entries, each given with its comment's text.

    `typed` has the dispositions as they were typed, by id.
    """
    present = _refutations(pass_, [entry for entry, _ in judged])
    for entry, text in judged:
        if _echoes(entry.basis, text):
            cause = "the basis has just the comment's own words"
            yield Flaw(entry, cause, "Say what in the code supports the judgement.")
        for name in _absent_names(entry):
            if holder := present.get((entry.file, name)):
                cause = f"the basis says that {name} is absent, but {holder} has it in code"
                yield Flaw(entry, cause, "Judge the comment again.")
        if _must_cite(entry) and not any(cited_lines(pass_, entry)):
            yield _uncited(entry, bool(list(_citations(entry))), (typed or {}).get(entry.id))
