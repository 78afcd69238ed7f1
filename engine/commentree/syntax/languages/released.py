"""The language that an earlier release took a file for, by which its passes are gated.

`grammars/_released.json` is the first release's table of names, and never changes.
"""

import re
from fnmatch import fnmatchcase
from functools import cache

import msgspec

from commentree.regexes import compiled
from commentree.syntax.languages import catalog, declarations, detection
from commentree.syntax.languages.language import Lookalike

_WINDOW = 1 << 16
_DOLLAR_QUOTE = re.compile(rb"\$[\w\x80-\xff]*\$")
_SIGIL = re.compile(rb"[%$]|#\{")


class _Names(msgspec.Struct):
    extensions: tuple[str, ...] = ()
    filenames: tuple[str, ...] = ()
    interpreters: tuple[str, ...] = ()
    lookalikes: tuple[Lookalike, ...] = ()


@cache
def _tables() -> dict[str, _Names]:
    return msgspec.json.decode(catalog.read("grammars", "_released.json"), type=dict[str, _Names])


@cache
def _index(key: str) -> dict[str, str]:
    return {v.lower(): name for name, table in _tables().items() for v in getattr(table, key)}


def _by_name(filename: str) -> str | None:
    whole = _index("filenames")
    globs = (name for glob, name in whole.items() if "*" in glob and fnmatchcase(filename, glob))
    by_extension = _index("extensions").get(detection.extension_of(filename))
    return whole.get(filename) or by_extension or next(globs, None)


def language_of(filename: str, data: bytes) -> str | None:
    """A name for `catalog.load`, under which the file has the comments that it had then."""
    extension = detection.extension_of(filename)
    if name := _by_name(filename.lower()):
        others = (each for each in _tables()[name].lookalikes if each.extension == extension)
        fitting = (
            e for e in others if compiled(e.pattern.encode(), re.MULTILINE).search(data[:_WINDOW])
        )
        name = next((each.language for each in fitting), name)
    else:
        program, known = (declarations.interpreter(data) or "").lower(), _index("interpreters")
        name = known.get(program) or known.get(program.rstrip("0123456789.-"))
    return as_released(name, data) if name in _tables() else None


def as_released(name: str, data: bytes) -> str:
    """The name under which a file in a known language is read as the first release read it.

    That read neither what a template prints, nor the bodies of SQL's functions.
    """
    has_bodies = name == "sql" and _DOLLAR_QUOTE.search(data.replace(b"\0", b""))
    if has_bodies or catalog.load(name).template:
        return catalog.outer(name)
    return in_second_release(name, data)


def in_second_release(name: str, data: bytes) -> str:
    """The name under which a file is read and proven as the second release did."""
    language = catalog.load(name)
    may_differ = (language.notebook or language.layout.interpolation) and _SIGIL.search(data)
    return catalog.released(name) if may_differ else name
