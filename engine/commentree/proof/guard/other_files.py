"""What a project's other files do with a file's comments. Each search is made once, if needed."""

import posixpath
import re
from collections.abc import Callable, Iterator, Sequence
from fnmatch import filter as filter_names
from fnmatch import fnmatchcase
from functools import cache, cached_property

from commentree.corpus.revision import Revision
from commentree.proof.guard import quotations
from commentree.proof.guard.calls import docs_read, handed_over
from commentree.proof.guard.model import Guard, Verdict
from commentree.proof.guard.readers import own_name
from commentree.proof.guard.rules import Demand, rulebook
from commentree.syntax.decoding import Source
from commentree.syntax.rules.patterns import terms, text_regex
from commentree.unit.model import Unit

_INCLUDE = re.compile(r"^[ \t]*[-s]?include[ \t]+(.+)", re.MULTILINE)
_VARIABLE = re.compile(r"\$[({]\w+[)}]")
_NOT_SCRIPTS = tuple(
    f":!*.{suffix}" for suffix in ("md", "rst", "txt", "html", "map", "snap", "ipynb")
)


Search = Callable[[str, Sequence[str]], list[tuple[str, str]]]
"""Answers as `Revision.search` does."""


class OtherFiles:
    """Guards the units that a script, a setting or a caller in another file depends on."""

    def __init__(self, project: Revision, search: Search) -> None:
        self._project, self._search, self._text = project, search, cache(self._read)
        self._settings: dict[tuple[Demand, str], str | None] = {}
        self._globbed: dict[str, dict[str, list[str]]] = {}

    def _read(self, path: str) -> str:
        return Source(self._project.read(path) or b"").view.decode()

    def _paths_with(self, pattern: str, globs: Sequence[str]) -> list[str]:
        return sorted({path for path, _ in self._search(pattern, globs)})

    def guard(self, unit: Unit, verdict: Verdict) -> Guard | None:
        reason = None
        if unit.kind == "docstring" and unit.language == "python":
            reason = self._python_reader(unit)
        if unit.language == "make":
            reason = self._make_reader(unit)
        if reason:
            return Guard(reason, tuple(unit.line_range))
        if verdict.documents and (guard := self._demand(unit, verdict)):
            return guard
        return self._quoted(unit) if unit.kind in ("line", "block") else None

    def _demand(self, unit: Unit, verdict: Verdict) -> Guard | None:
        for demand in rulebook().demand:
            if (
                demand.serves(unit.language)
                and (demand.private_too or not verdict.private)
                and text_regex(demand.text or "").search(unit.text)
                and (path := self._setting(demand, posixpath.dirname(unit.path)))
            ):
                return Guard(
                    demand.reason.replace("{}", path), tuple(unit.line_range), demand.rewordable
                )
        return None

    def _setting(self, demand: Demand, start: str) -> str | None:
        """The nearest file, in a folder or above it, that makes the demand."""
        if (demand, start) not in self._settings:
            pattern = text_regex(f"(?m){demand.pattern}")
            paths = self._candidates(demand, start)
            found = (p for p in paths if (text := self._text(p)) and pattern.search(text))
            self._settings[demand, start] = next(found, None)
        return self._settings[demand, start]

    def _candidates(self, demand: Demand, folder: str) -> Iterator[str]:
        while True:
            for name in demand.files:
                yield from self._named(name, folder)
            boundary = demand.boundary and posixpath.join(folder, demand.boundary)
            if not folder or (boundary and self._project.exists(boundary)):
                return
            folder = posixpath.dirname(folder)

    def _named(self, name: str, folder: str) -> list[str]:
        """The files in a folder with a name, which may be a glob."""
        if "*" not in name:
            return [posixpath.join(folder, name)]
        if name not in self._globbed:
            self._globbed[name] = {}
            for path in sorted(filter_names(self._project.paths(), f"*{name}")):
                if fnmatchcase(posixpath.basename(path), name):
                    self._globbed[name].setdefault(posixpath.dirname(path), []).append(path)
        return self._globbed[name].get(folder, [])

    def _python_reader(self, unit: Unit) -> str | None:
        module = own_name(unit.path.removesuffix(".py").removesuffix("/__init__").replace("/", "."))
        names = (unit.symbol or module).split(".")
        for name in (names[-1], *(f"{each}." for each in (module, *names[:-1]))):
            for path, does in self._python_uses.get(name, ()):
                if path != unit.path and self._may_import(path, module, names[0]):
                    return f"{path} {does}"
        return None

    def _may_import(self, path: str, module: str, name: str) -> bool:
        return not {module, name}.isdisjoint(self._python_imports[path])

    @cached_property
    def _python_readers(self) -> dict[str, str]:
        paths = self._paths_with(terms()["MAY_READ_DOCS"], ["*.py"])
        return {path: self._text(path) for path in paths}

    @cached_property
    def _python_imports(self) -> dict[str, set[str]]:
        statement = text_regex(r"(?m)^[ \t]*+(?:from|import) [^(\n]*+(?:\([^()]*+)?")
        return {
            path: set(re.findall(r"\w+", " ".join(statement.findall(code))))
            for path, code in self._python_readers.items()
        }

    @cached_property
    def _python_uses(self) -> dict[str, dict[tuple[str, str], None]]:
        """Who does what with each name. With a final dot, a name stands for all its members."""
        uses: dict[str, dict[tuple[str, str], None]] = {}
        for path, code in self._python_readers.items():
            read = docs_read(code)
            for name in read:
                uses.setdefault(name, {})[path, f"reads {name}.__doc__"] = None
            for name, callee, key in handed_over(code):
                if text_regex("<REGISTERS>").search(f"{callee} {key}"):
                    for each in (name, f"{name}."):
                        uses.setdefault(each, {})[path, f"hands {name} to {callee or key}"] = None
                elif read:
                    uses.setdefault(name, {})[path, f"lists {name}, and reads docstrings"] = None
        return uses

    def _make_reader(self, unit: Unit) -> str | None:
        name = posixpath.basename(unit.path)
        for path, globs in self._make_readers.items():
            if any(fnmatchcase(name, glob) for glob in globs):
                return f"{path} reads the text of the makefiles that it is joined with"
        return None

    @cached_property
    def _make_readers(self) -> dict[str, set[str]]:
        """Each makefile that reads makefiles, with globs for the names of those that it sees."""
        globs = ["*akefile*", "*.mk", "*.make", "*.mak"]
        includes = {path: self._included_by(path) for path in self._paths_with("include ", globs)}
        readers = {}
        for path in self._paths_with("MAKEFILE_LIST", globs):
            if text_regex("<READS_MAKEFILES>").search(self._text(path)):
                readers[path] = _joined_with(path, includes)
        return readers

    def _included_by(self, path: str) -> set[str]:
        words = " ".join(_INCLUDE.findall(self._text(path)))
        return {posixpath.basename(w).rstrip(")") for w in _VARIABLE.sub("*", words).split()}

    def _quoted(self, unit: Unit) -> Guard | None:
        found = {
            number: text
            for number, line in enumerate(unit.text.split("\n"), unit.start_line)
            if (text := quotations.quotation_of(line[:300], self._quotations))
        }
        if not found:
            return None
        return Guard(f"{self._quotations[found[min(found)]]} quotes it", tuple(found))

    @cached_property
    def _quotations(self) -> dict[str, str]:
        """Each quoted comment, with a file that quotes it. Tests quote comments as mere samples."""
        return {
            text: path
            for path, line in self._search(quotations.GREP, _NOT_SCRIPTS)
            if not text_regex("<TEST_PATH>").search(path)
            for text in quotations.quotations(line)
        }


def _joined_with(reader: str, includes: dict[str, set[str]]) -> set[str]:
    """Globs for the makefiles that include the reader, and for all that those or it include."""
    joined, waiting = {reader}, [reader]
    while waiting:
        path = waiting.pop()
        name, own = posixpath.basename(path), includes.get(path, set())
        for other in includes.keys() - joined:
            if any(fnmatchcase(name, glob) for glob in includes[other]) or any(
                fnmatchcase(posixpath.basename(other), glob) for glob in own
            ):
                joined.add(other)
                waiting.append(other)
    names = {posixpath.basename(path) for path in joined - {reader}}
    return names.union(*(includes.get(path, ()) for path in joined))
