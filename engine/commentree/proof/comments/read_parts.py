"""Which part of a protected comment a tool reads, so that the prose around it may be reworded.

A comment is freed only if it is no longer protected once those parts are struck out. So prose that
is itself read, as a licence or a program's help is, stays protected.
"""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from commentree.proof.version import Version
from commentree.syntax import protection
from commentree.syntax.analysis import analyse
from commentree.syntax.comments.comment import Comment
from commentree.syntax.rules.patterns import text_regex

_FENCE = re.compile(r"[\s>]*(?:[-*+] +|\d+\. +)?(`{3,}|~{3,})(.*)")
_PROMPT = re.compile(r">>>|\b(?:iex(?:\(\d+\))?|scala|prop)>")
_INDENTED = re.compile(r"[ >]*(?: {4}|\t)\s*\S")
_TAG = re.compile(r"(?:^|\s)@\w")


class _Part(NamedTuple):
    comment: Comment
    start: int
    text: str
    context: bool = False
    """The line above is one after which an example takes effect."""


class Prose(NamedTuple):
    """The offsets of one version's freed comments."""

    free: set[int]
    directives: set[int]
    """The freed comments that hold a directive, which must stay on the same code."""


def freed(old: Version, new: Version, protect: tuple[str, ...]) -> tuple[Prose, Prose]:
    """The protected comments that may be reworded, as what a tool reads of them is unchanged."""
    ours, theirs = _parts_by_place(old), _parts_by_place(new)
    same = {
        place
        for place, parts in ours.items()
        if parts and [p[2:] for p in parts] == [p[2:] for p in theirs.get(place, ())]
    }
    return _prose(old, ours, same, protect), _prose(new, theirs, same, protect)


def _prose(
    version: Version, parts: dict[int, list[_Part]], places: set[int], protect: tuple[str, ...]
) -> Prose:
    read = [part for place in places for part in parts[place]]
    struck = bytearray(version.view)
    for part in read:
        size = len(part.text.encode())
        if part.comment.start < part.start:
            struck[part.start : part.start + size] = b"x" * size
    language = version.analysis.language
    after = analyse(bytes(struck), language, protect, decoded=True).comments if read else []
    unprotected = {(c.start, c.end) for c in after if not c.protected}
    free = {
        comment.start
        for comment, place in zip(version.comments, version.comment_places, strict=True)
        if place in places and (comment.start, comment.end) in unprotected and comment.protected
    }
    return Prose(free, {p.comment.start for p in read if p.comment.protected == "directive"})


def _parts_by_place(version: Version) -> dict[int, list[_Part]]:
    found: dict[int, list[_Part]] = {}
    placed = zip(version.comment_places, version.comments, strict=True)
    for (place, reason, _), alike in groupby(placed, lambda p: (p[0], p[1].protected, p[1].marker)):
        if reason in ("test", "directive"):
            lines = [line for _, comment in alike for line in _lines(version, comment)]
            parts = _examples(version, lines) if reason == "test" else _directives(lines)
            found.setdefault(place, []).extend(parts)
    return found


def _lines(version: Version, comment: Comment) -> Iterator[_Part]:
    """Each line of the comment, without markers or gutter."""
    offset = comment.start
    for line, said in zip(
        version.text(comment).split(b"\n"), comment.body.split("\n"), strict=False
    ):
        yield _Part(comment, offset + max(line.rfind(said.encode()), 0), said)
        offset += len(line) + 1


def _examples(version: Version, lines: list[_Part]) -> Iterator[_Part]:
    """Fenced code, a prompt with its output, and in Rust an indented block."""
    first = lines[0].comment
    if first.marker.kind == "docstring" and any(_PROMPT.search(line.text) for line in lines):
        # A prefix decides what the backslashes in an example mean.
        yield _Part(first, first.start, re.split("[\"']", version.text(first).decode())[0])
    fence, is_output, above = "", False, ""
    for line in lines:
        match = _FENCE.fullmatch(line.text)
        is_output = bool(_PROMPT.search(line.text) or (is_output and line.text.strip()))
        if fence or match or is_output:
            yield line._replace(context=not fence and above.endswith("\\"))
        elif first.marker.language.name == "rust" and _INDENTED.match(line.text):
            yield line._replace(context=above.strip()[:1] in ("", "#"))
        if match and not fence:
            fence = match[1]
        elif match and match[1].startswith(fence) and not match[2].strip():
            fence = ""
        above = line.text


def _directives(lines: list[_Part]) -> Iterator[_Part]:
    """A directive without its reason, and a doc comment from its first tag on."""
    rules = protection.rules_of(lines[0].comment.marker.language).rules
    directive = text_regex(rf"\s*(?:{'|'.join(r.directive for r in rules if r.directive)})")
    is_tagged = False
    for line in lines:
        if match := directive.match(line.text):
            yield line._replace(
                text=match[0], context=line is lines[0] or not line.comment.marker.is_line
            )
            is_tagged = False
        elif is_tagged := is_tagged or (
            line.comment.marker.kind == "doc" and bool(_TAG.search(line.text))
        ):
            yield line
