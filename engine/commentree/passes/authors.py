"""How the program that wrote a record read its files, so that the pass stays valid in later ones.

A record stores the language of each file. Those of the first two releases do not, so what they
took each file for is kept in `released`.
"""

import posixpath

from msgspec import structs

from commentree.config.governing import Config
from commentree.corpus.discovery.listing import implied_language
from commentree.corpus.files import File
from commentree.corpus.reader import Reader
from commentree.passes.pairing import pair
from commentree.passes.record import Entry, Record
from commentree.regexes import lazy_regex
from commentree.syntax.languages import released
from commentree.unit.model import Unit
from commentree.unit.rules import Rule

_HEADER, _NO_EDITS = 8192, lazy_regex(rb"(do\s+not|don't)\s+(edit|modify)")
_CORRECTED = ("tcl", "perl", "fortran", "fortran77", "sql")
"""The languages in which the first release took some code for a comment."""


class Author:
    """A release that finds comments as this one does, once it is given a file's language."""

    name = "the release that began the pass"
    is_strict = True
    """Whether it asked for a citation in a basis, and for an entry for every unit."""

    def __init__(self, record: Record) -> None:
        self._record = record

    def language_of(self, file: File) -> str | None:
        """The language that it took a file for."""
        return self._record.languages.get(file.path, file.language)

    def lists(self, file: File) -> bool:
        """Whether it is sure to have listed a file that today's release lists.

        The first two left out any whose header spoke of something generated and of not editing.
        """
        head = b"" if self._record.version else file.data[:_HEADER].lower()
        is_generated = b"@generated" in head or (b"generated" in head and _NO_EDITS.search(head))
        return bool(self.language_of(file)) and not is_generated

    def read_without_grammar(self, path: str) -> bool:
        """Whether it read a file for which there may be no grammar."""
        return False

    def saw(self, unit: Unit) -> bool:
        """Whether it saw the whole unit."""
        return True

    def misread(self, entry: Entry, file: File) -> bool:
        """Whether an entry that fits no unit keeps code which it took for a comment."""
        return False

    def reread(self, reader: Reader, files: dict[str, File], rule: Rule) -> dict[str, File]:
        """The files in the languages that it took them for, unless today's fit the entries."""
        former = [(file, self.language_of(file)) for file in files.values()]
        then = reader.read_as([(f, n) for f, n in former if n and n != f.language and f.data], rule)
        by_file = self._record.by_file() if then else {}

        def misfits(file: File) -> int:
            return len(pair(by_file.get(file.path, ()), file.units).strays)

        return files | {path: min(file, files[path], key=misfits) for path, file in then.items()}


class _EarlyRelease(Author):
    """One that protected every docstring of a file with `__doc__`, and so gave them no entry."""

    def reread(self, reader: Reader, files: dict[str, File], rule: Rule) -> dict[str, File]:
        files = super().reread(reader, files, rule)
        for file in files.values():
            if file.units and (b"__doc__" in file.data or b"getdoc" in file.data):
                judged = {e.start for e in self._record.entries if e.file == file.path}
                file.units = [
                    structs.replace(unit, protected=unit.protected or "runtime")
                    if unit.kind == "docstring" and unit.start_line not in judged
                    else unit
                    for unit in file.units
                ]
        return files


class SecondRelease(_EarlyRelease):
    def language_of(self, file: File) -> str | None:
        return file.language and released.in_second_release(file.language, file.data)


class FirstRelease(_EarlyRelease):
    name = "the first release"

    def language_of(self, file: File) -> str | None:
        name, _ = named = implied_language(file.config, file.path)
        if name and named != implied_language(Config(), file.path):
            return released.as_released(name, file.data)
        return released.language_of(posixpath.basename(file.path), file.data)

    def misread(self, entry: Entry, file: File) -> bool:
        return bool(entry.id) and not entry.goes and file.language in _CORRECTED
