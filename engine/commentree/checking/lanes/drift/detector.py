"""The attached code changed and the comment did not.

It compares with the revision that `--since` names. Read the comment against its new code, and
correct it or suppress the finding.
"""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cache

from msgspec import msgpack

from commentree.checking import examining
from commentree.checking.detector import Lane, Mark, Survey
from commentree.checking.findings import Finding
from commentree.checking.parsed import ParsedFile, ParsedUnit
from commentree.checking.words.mentions import mentions
from commentree.checking.words.vocabulary import NAME, keywords, parts
from commentree.git import renames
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


def _speaks_of(passage: ParsedUnit, code: Attachment) -> bool:
    """Whether a comment is about its code, unlike a file's docstring, a banner or a label."""
    first, last = passage.first, passage.last
    if not code.start_line or first.placement == "inline" or _TYPE_TAG.match(passage.body):
        return False
    if not _PROSE.search(passage.body):
        return False
    if first.marker.inner:
        return first.owner is not None
    if first.marker.kind == "doc":
        return True
    is_beside = first.start_line <= code.start_line <= last.end_line + 1
    return is_beside and not _BANNER.match(passage.body)


def _examine(subject: ParsedFile, passages: list[ParsedUnit]) -> Iterator[Mark]:
    """A mark's claim is the digest of the unit's code, and its message that code."""
    lines = [line.strip() for line in subject.around.code.decode().split("\n")]
    for passage in passages:
        code, owner = subject.code_of(passage), passage.first.owner
        if _speaks_of(passage, code):
            text = "\n".join(filter(None, lines[code.start_line - 1 : code.end_line]))
            is_outline = bool(passage.first.documents and owner and owner.role in ("type", "scope"))
            yield Mark(
                passage.index,
                code.digest,
                text,
                {"line": code.start_line, "outline": int(is_outline)},
            )


def _index(subject: ParsedFile) -> bytes:
    """How often the file's code has each name."""
    return msgpack.encode(Counter(NAME.findall(subject.around.code.decode())))


def _earlier(survey: Survey, base: str) -> tuple[Survey, dict[str, str]]:
    """What the lane marks in the changed files as they were, and their later names."""
    inspector, tree = survey.inspector, survey.tree
    moved = any(path not in inspector.before for path in survey.indexes) and not all(
        map(inspector.exists, inspector.before)
    )
    renamed = renames.between(tree.need_git("--since"), base, tree.commit) if moved else {}
    entries = [
        inspector.earlier(path, blob, keep=True)
        for path, blob in inspector.before.items()
        if renamed.get(path, path) in survey.indexes
    ]
    results = examining.run_again(survey, entries)
    survey.gaps += [f"the earlier {r.path}: {r.skipped}" for r in results if r.skipped]
    return examining.survey_of(results, survey), renamed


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


def _how_code_changed(unit: Unit, old: Mark, new: Mark, names: tuple[Names, Names]) -> str | None:
    """How the change bears on the comment, or None if it is too slight or too far away."""
    if unit.placement == "trailing" and _is_rewrapped(old.message, new.message):
        return None
    lost = set(_tokens(old.message)).difference(_tokens(new.message))
    said = [*(mention.text for mention in mentions(unit.text)), *_NUMBER.findall(unit.text)]
    if named := [word for word in said if word in lost]:
        return f"no longer has `{named[0]}`"
    before, after = old.message, new.message
    if not _SPEAKS_OF_VERSION.search(unit.text):
        before, after = _PINNED_VERSION.sub("", before), _PINNED_VERSION.sub("", after)
    if _is_renaming(unit, before, after, *names):
        return None
    old_lines, new_lines = before.split("\n"), after.split("\n")
    if _tokens(old_lines[0]) != _tokens(new_lines[0]):
        return "changed"
    if new.details["outline"] and len(new_lines) > _SHORT_LINES:
        return None
    kept = (Counter(old_lines) & Counter(new_lines)).total()
    longest = max(len(old_lines), len(new_lines))
    return (
        "changed" if longest <= _SHORT_LINES or longest - kept >= _LARGE_SHARE * longest else None
    )


def _conclude(survey: Survey) -> Iterator[Finding]:
    base = survey.inspector.base
    if base is None:
        survey.cannot("it needs a revision to compare with: add --since REV")
        return
    earlier, renamed = _earlier(survey, base)
    had = {renamed.get(path, path): index for path, index in earlier.indexes.items()}
    sides = (
        [(renamed.get(unit.path, unit.path), unit, mark) for unit, mark in earlier.marked],
        [(unit.path, unit, mark) for unit, mark in survey.marked],
    )
    old, new = (
        {Placed(unit, path, mark.claim): mark for path, unit, mark in side} for side in sides
    )

    @cache
    def names(path: str) -> tuple[Names, Names]:
        return msgpack.decode(had[path]), msgpack.decode(survey.indexes[path])

    pairing = Matcher(list(old), list(new))
    same_symbol_and_code, same_symbol, same_code, same_file, *_ = SAME_WORDS
    pairing.by(same_symbol_and_code)
    pairing.by(same_code)
    for before, after in pairing.by(same_symbol) + pairing.by(same_file):
        if why := _how_code_changed(after.unit, old[before], new[after], names(after.file)):
            line = new[after].details["line"]
            message = f"Its code at line {line} {why}, and the comment stayed the same."
            claim = f"its code changed to {after.code}"
            yield survey.finding(Mark(0, claim, message, {"code_line": line}), [after.unit])


LANE = Lane(name="drift", tier="heuristic", examine=_examine, index=_index, conclude=_conclude)
