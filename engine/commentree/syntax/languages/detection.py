"""Which language a file is in."""

import fnmatch
import re
from functools import cache

from commentree.regexes import compiled
from commentree.syntax.decoding import Source
from commentree.syntax.languages import catalog, declarations, templates

_PROSE = (".md", ".markdown", ".rst", ".adoc")
_BYTE_ORDER_MARKS = (b"\xef\xbb\xbf", b"\xff\xfe", b"\xfe\xff")
_LOOKALIKE_WINDOW = 1 << 16


@cache
def _filename_globs() -> tuple[re.Pattern[str], list[str]]:
    globs = {g: name for g, name in catalog.naming()["filenames"].items() if "*" in g}
    pattern = "|".join(f"(?P<g{i}>{fnmatch.translate(g)})" for i, g in enumerate(globs))
    return compiled(pattern or "(?!)", re.IGNORECASE), list(globs.values())


@cache
def _filenames() -> dict[str, str]:
    return {filename.lower(): name for filename, name in catalog.naming()["filenames"].items()}


def extension_of(filename: str) -> str:
    dot = filename.rfind(".")
    return filename[dot:].lower() if dot >= 0 else ""


def by_name(filename: str) -> str | None:
    """The language that a file's name implies.

    A whole name wins over an extension, and that over a glob: `Dockerfile.py` is Python.
    """
    lowered = filename.lower()
    extensions = catalog.naming()["extensions"]
    extension = lowered[lowered.rfind(".") :]
    name = _filenames().get(lowered)
    if not name and extension in templates.suffixes():
        name = templates.by_suffix(filename, extension, by_name)
    if name := name or extensions.get(extension):
        return name
    pattern, languages = _filename_globs()
    match = pattern.match(filename)
    return languages[int(match.lastgroup[1:])] if match and match.lastgroup else None


def _by_program(program: str | None) -> str | None:
    interpreters, program = catalog.naming()["interpreters"], program or ""
    return interpreters.get(program) or interpreters.get(program.rstrip("0123456789.-"))


def by_shebang(data: bytes) -> str | None:
    name = _by_program(declarations.interpreter(data))
    return (name == "shell" and _by_program(declarations.restarted_by(data))) or name


def by_attribute(stated: str, name: str | None, extension: str) -> tuple[str | None, str]:
    """The language and extension of a file whose `linguist-language` is `stated`.

    The attribute is often set only to colour a repository's language bar, so it yields to an
    extension that leaves no doubt.
    """
    named = None if stated.lower() in catalog.common().unread else catalog.resolve(stated)
    if name is None:
        return (named, "") if named and extension not in _PROSE else (name, extension)
    language = catalog.load(name)
    if extension in language.ambiguous and not (named and named == language.inherits):
        return named, "" if named else extension
    is_template = bool(named and name in templates.HOSTS and named in catalog.templates())
    return (catalog.resolve(f"{name}+{named}") or name, "") if is_template else (name, extension)


def _declared(name: str, data: bytes) -> list[str | None]:
    """The languages that the shebang and a modeline name. None is one that is not read."""
    found: list[str | None] = []
    unread, program = catalog.common().unread, declarations.interpreter(data)
    if program in unread:
        found.append(None)
    elif program and (scripted := by_shebang(data)):
        found.append(scripted)
    if (mode := (declarations.mode(data) or "").lower()) in unread:
        found.append(None)
    # An editor is often given the mode of the nearest language that it knows.
    elif mode and (edited := catalog.resolve(mode)) in _rivals(name):
        found.append(edited)
    return found


@cache
def _rivals(name: str) -> frozenset[str]:
    language = catalog.load(name)
    others = {each.language for each in language.lookalikes if each.language}
    return frozenset({name, *others} - {language.inherits or ""})


def by_content(name: str, extension: str, data: bytes) -> str | None:
    """Settle an extension that several languages use, such as `.h`."""
    language = catalog.load(name)
    if extension in language.ambiguous and (declared := _declared(name, data)):
        return declared[0]
    if lookalikes := [each for each in language.lookalikes if each.extension == extension]:
        head = data[:_LOOKALIKE_WINDOW]
        head = Source(head).view if head.startswith(_BYTE_ORDER_MARKS) else head
        for other in lookalikes:
            if compiled(other.pattern.encode(), re.MULTILINE).search(head):
                return other.language
    if extension in templates.suffixes() and name.rpartition("+")[2] in catalog.templates():
        return templates.by_content(name, extension, data, by_shebang(data))
    return templates.sniff(name, data) if extension and name in templates.HOSTS else name
