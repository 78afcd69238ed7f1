"""Finds the comments that stayed the same while their code changed."""

import re
from collections import Counter
from collections.abc import Iterator

from commentree.checking.detector import Detector, Mark, Note, Notes, UnitNote
from commentree.checking.findings import Finding
from commentree.checking.parsed import ParsedFile, ParsedUnit
from commentree.checking.words.mentions import mentions
from commentree.checking.words.vocabulary import NAME, keywords, parts
from commentree.syntax.languages import catalog
from commentree.unit.attachment import Attachment
from commentree.unit.matching import SAME_WORDS, Matcher, Placed
from commentree.unit.model import Unit

_NUMBER = re.compile(r"(?m)^\W*\d+[.)] |\b(\d+)\b")
"""Captures each number, except one that numbers an item of a list."""
_BANNER = re.compile(r"\s*([-=*#~_/])\1{3}")
# Without what formatters and linters add and drop: punctuation, `\` at a line's end, and `_ =`.
_TOKEN = re.compile(r"(?m)\\$|\b(?:let )?_(?:, _)* = |(\w+|[^\w\s,;'\"`(){}])")
_PINNED_VERSION = re.compile(r"(?<=\w)@(?:v?\d[\w.]*|[0-9a-f]{40})")
_SPEAKS_OF_VERSION = re.compile(r"(?i)\d|\bpin|\bversion")
_TYPE_TAG = re.compile(r"\s*@type(?:def)?\b")
_PROSE = re.compile(r"[^\W\d_]{2}")
_SHORT_LINES, _LARGE_SHARE = 12, 1 / 3

Names = dict[str, int]


class AttachedCode(UnitNote, frozen=True):
    digest: str
    text: str
    line: int
    is_outline: bool


class NameCounts(Note, frozen=True):
    counts: Names


def _speaks_of(unit: ParsedUnit, code: Attachment) -> bool:
    """Whether a comment is about its code, unlike a file's docstring, a banner or a label."""
    first, last = unit.first, unit.last
    if not code.start_line or first.placement == "inline" or _TYPE_TAG.match(unit.body):
        return False
    if not _PROSE.search(unit.body):
        return False
    if first.marker.inner:
        return first.owner is not None
    if first.marker.kind == "doc":
        return True
    is_beside = first.start_line <= code.start_line <= last.end_line + 1
    return is_beside and not _BANNER.match(unit.body)


def _examine(file: ParsedFile, units: list[ParsedUnit]) -> Iterator[Note]:
    yield NameCounts(Counter(NAME.findall(file.around.code.decode())))
    lines = [line.strip() for line in file.around.code.decode().split("\n")]
    for unit in units:
        code, owner = file.code_of(unit), unit.first.owner
        if _speaks_of(unit, code):
            text = "\n".join(filter(None, lines[code.start_line - 1 : code.end_line]))
            is_outline = bool(unit.first.documents and owner and owner.role in ("type", "scope"))
            yield AttachedCode(unit.index, code.digest, text, code.start_line, is_outline)


def _tokens(code: str) -> list[str]:
    return list(filter(None, _TOKEN.findall(code)))


def _is_renaming(unit: Unit, old: str, new: str, had: Names, has: Names) -> bool:
    """Whether names were replaced throughout the file, and lost no word that the comment has."""
    before, after = _tokens(old), _tokens(new)
    if len(before) != len(after):
        return False
    said = set(parts(unit.text))
    return all(
        had.get(one, 0) > before.count(one)
        and one not in has
        and other in has
        and other not in had
        and one not in unit.text.split()
        and said.isdisjoint(set(parts(one)) - set(parts(other)))
        and one not in keywords(catalog.load(unit.language))
        for one, other in set(zip(before, after, strict=True))
        if one != other
    )


def _is_rewrapped(old: str, new: str) -> bool:
    """A trailing comment's code is its line, which may now hold more or less of one call chain."""
    short, long = sorted((_tokens(old), _tokens(new)), key=len)
    return short[:1] == ["."] and long[-len(short) :] == short


def _how_code_changed(
    unit: Unit, old: AttachedCode, new: AttachedCode, names: tuple[Names, Names]
) -> str | None:
    """How the change bears on the comment, or None if it is too slight or too far away."""
    if unit.placement == "trailing" and _is_rewrapped(old.text, new.text):
        return None
    lost = set(_tokens(old.text)).difference(_tokens(new.text))
    said = [*(mention.text for mention in mentions(unit.text)), *_NUMBER.findall(unit.text)]
    if named := [word for word in said if word in lost]:
        return f"no longer has `{named[0]}`"
    before, after = old.text, new.text
    if not _SPEAKS_OF_VERSION.search(unit.text):
        before, after = _PINNED_VERSION.sub("", before), _PINNED_VERSION.sub("", after)
    if _is_renaming(unit, before, after, *names):
        return None
    old_lines, new_lines = before.split("\n"), after.split("\n")
    if _tokens(old_lines[0]) != _tokens(new_lines[0]):
        return "changed"
    if new.is_outline and len(new_lines) > _SHORT_LINES:
        return None
    kept = (Counter(old_lines) & Counter(new_lines)).total()
    longest = max(len(old_lines), len(new_lines))
    return (
        "changed" if longest <= _SHORT_LINES or longest - kept >= _LARGE_SHARE * longest else None
    )


def _conclude(notes: Notes) -> Iterator[Finding]:
    earlier, renamed = notes.earlier(), notes.run.pairing.renames
    had = {renamed.get(path, path): each.counts for path, each in earlier.on_files(NameCounts)}
    has = {path: each.counts for path, each in notes.on_files(NameCounts)}
    old = {
        Placed(unit, renamed.get(unit.path, unit.path), code.digest): code
        for unit, code in earlier.on_units(AttachedCode)
    }
    new = {
        Placed(unit, unit.path, code.digest): code for unit, code in notes.on_units(AttachedCode)
    }
    pairing = Matcher(list(old), list(new))
    same_symbol_and_code, same_symbol, same_code, same_file, *_ = SAME_WORDS
    pairing.by(same_symbol_and_code)
    pairing.by(same_code)
    for before, after in pairing.by(same_symbol) + pairing.by(same_file):
        if why := _how_code_changed(
            after.unit, old[before], new[after], (had[after.file], has[after.file])
        ):
            line = new[after].line
            message = f"Its code at line {line} {why}, and the comment stayed the same."
            claim = f"its code changed to {after.code}"
            yield notes.finding(Mark(0, claim, message, {"code_line": line}), [after.unit])


DETECTOR = Detector(_examine, _conclude)
