"""Which part of a protected comment a tool reads, so that the prose around it may be reworded.

A comment is freed only if it is no longer protected once those parts are struck out. So prose that
is itself read, as a licence or a program's help is, stays protected.
"""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from commentree.proof.comments.reasons import directives
from commentree.proof.version import Version
from commentree.syntax.analysis import analyse
from commentree.syntax.comments.comment import Comment

_FENCE = re.compile(r"[\s>]*(?:[-*+] +|\d+\. +)?(`{3,}|~{3,})(.*)")
_NOT_RUST = re.compile(r"\s*(?!rust|ignore|custom)[a-z]+\s*")
"""The name after a fence, such as `text`, that keeps rustdoc from running it."""
_PROMPT = re.compile(r">>>|\b(?:iex(?:\(\d+\))?|scala|prop)>")
_INDENTED = re.compile(r"[ >]*(?: {4}|\t)\s*\S")
_NO_SENTENCE = re.compile(r"(?:\w+ )?\w*(?:[-:=@#(]|[A-Z]{4})")
_TAG = re.compile(r"(?:^|\s)@\w")


class _Part(NamedTuple):
    comment: Comment
    start: int
    text: str
    is_active: bool = False
    """It stands where it takes effect, for a part that does so only after certain lines."""
    separator: str = ""
    """As a `reasons.Directive`'s."""
    is_read: bool = True
    """False for what makes the comment protected, though no tool reads it."""

    def is_kept_by(self, new: "_Part") -> bool:
        is_same = (self.text, self.is_active) == (new.text, new.is_active)
        return is_same and new.separator in ("", self.separator)


class Prose(NamedTuple):
    """The offsets of one version's freed comments."""

    free: set[int]
    directives: set[int]
    """The freed comments that hold a directive, which must stay on the same code."""


def freed(old: Version, new: Version, protect: tuple[str, ...]) -> tuple[Prose, Prose]:
    """The protected comments that may be reworded, as what a tool reads of them is unchanged."""
    ours, theirs, placed = Prose(set(), set()), Prose(set(), set()), old.code == new.code
    # A doc comment's other tags count as read only if it stays protected without its directives.
    for with_tags in (False, True):
        before, after = (_parts_by_place(v, placed, with_tags) for v in (old, new))
        same = [p for p in before | after if _is_kept(before.get(p, []), after.get(p, []))]
        _free(old, {place: before.get(place, []) for place in same}, placed, protect, ours)
        _free(new, {place: after.get(place, []) for place in same}, placed, protect, theirs)
    for version, other, prose in ((old, new, ours), (new, old, theirs)):
        unchanged = set(zip(other.comment_places, map(other.text, other.comments), strict=True))
        for place, comment in zip(version.comment_places, version.comments, strict=True):
            is_changed = (place, version.text(comment)) not in unchanged
            if is_changed and _is_only_syntax(version, comment, protect):
                prose.free.add(comment.start)
    return ours, theirs


def _is_only_syntax(version: Version, comment: Comment, protect: tuple[str, ...]) -> bool:
    """Whether a docstring is protected for being a whole body, and for nothing that it says."""
    if comment.protected != "syntax" or comment.marker.kind != "docstring":
        return False
    alone = analyse(version.text(comment), comment.marker.language, protect, decoded=True)
    return not any(each.protected for each in alone.comments)


def _is_kept(old: list[_Part], new: list[_Part]) -> bool:
    old, new = ([part for part in parts if part.is_read] for parts in (old, new))
    return len(old) == len(new) and all(map(_Part.is_kept_by, old, new))


def _free(
    version: Version,
    parts_at: dict[int, list[_Part]],
    placed: bool,
    protect: tuple[str, ...],
    prose: Prose,
) -> None:
    """Add the comments at these places that only their parts protect."""
    if not (parts := [part for found in parts_at.values() for part in found]):
        return
    struck = bytearray(version.view)
    for part in parts:
        size = len(part.text.encode())
        if part.comment.start < part.start:
            struck[part.start : part.start + size] = b"x" * size
    after = Version(analyse(bytes(struck), version.analysis.language, protect, decoded=True))
    same = {(comment.start, comment.end): comment for comment in after.comments}
    for comment, place in zip(version.comments, version.comment_places, strict=True):
        twin = same.get((comment.start, comment.end))
        is_asked = comment.protected and (place in parts_at or not placed)
        if is_asked and twin and (not twin.protected or _is_only_syntax(after, twin, protect)):
            prose.free.add(comment.start)
    prose.directives.update(p.comment.start for p in parts if p.comment.protected == "directive")


def _parts_by_place(version: Version, placed: bool, with_tags: bool) -> dict[int, list[_Part]]:
    """The parts that tools read, by their place in the code, or if not `placed` all as one."""

    def kind(pair: tuple[int, Comment]) -> tuple[int, str | None, object]:
        place, comment = pair
        return place, comment.protected, comment.marker

    found: dict[int, list[_Part]] = {}
    pairs = zip(version.comment_places, version.comments, strict=True)
    for (place, reason, _), run in groupby(pairs, kind):
        if reason in ("test", "directive"):
            lines = [line for _, comment in run for line in _lines(version, comment)]
            parts = _examples(version, lines) if reason == "test" else _directives(lines, with_tags)
            found.setdefault(place if placed else 0, []).extend(parts)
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
    is_rust = first.marker.language.name == "rust"
    fence, is_run, is_output, above = "", True, False, ""
    for line in lines:
        match = _FENCE.fullmatch(line.text)
        if match and not fence:
            is_run = not (is_rust and _NOT_RUST.fullmatch(match[2]))
        is_output = bool(_PROMPT.search(line.text) or (is_output and line.text.strip()))
        if fence or match or (is_output and not is_rust):
            yield line._replace(is_active=not fence and above.endswith("\\"), is_read=is_run)
        elif is_rust and _INDENTED.match(line.text):
            is_block = above.strip()[:1] in ("", "#") or bool(_FENCE.match(above))
            yield line._replace(is_active=is_block)
        if match and not fence:
            fence = match[1]
        elif match and match[1].startswith(fence) and not match[2].strip():
            fence = ""
        above = line.text


def _directives(lines: list[_Part], with_tags: bool) -> Iterator[_Part]:
    """Each directive without its reason, and perhaps a doc comment from its first tag on."""
    is_tagged = False
    for line in lines:
        comment = line.comment
        found = list(directives(line.text, comment.marker.language, "\n" in comment.body))
        if comment.marker.kind == "doc" or line is not lines[0]:
            # Here a sentence may well start with a word such as "skip".
            found = [each for each in found if _NO_SENTENCE.match(each.text)]
        is_active = line is lines[0] or not comment.marker.is_line
        for offset, text, separator in found:
            start = line.start + len(line.text[:offset].encode())
            yield _Part(comment, start, text, is_active, separator)
        has_tag = comment.marker.kind == "doc" and bool(_TAG.search(line.text))
        is_tagged = with_tags and not found and (is_tagged or has_tag)
        if is_tagged:
            yield line
