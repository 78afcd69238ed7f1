"""Gives units other words and proves the result. It runs parsers, so call it in a worker."""

import re
from collections.abc import Mapping

from msgspec import Struct

from commentree.proof.compare import compare_versions
from commentree.proof.rewrite.styling import in_style_of, without_mark, words_of
from commentree.proof.version import Version
from commentree.syntax.analysis import analyse
from commentree.syntax.comments.comment import Comment
from commentree.syntax.decoding import Cut
from commentree.syntax.languages import catalog
from commentree.syntax.spans import Span

_SPILLS = "that text would end the comment, or make it another kind of comment"


class Reworded(Struct, frozen=True):
    data: bytes
    """The file with the new words. The proof has accepted exactly these bytes."""
    places: dict[Span, Span]
    """Where each unit stands now."""


def reword(
    data: bytes,
    language: str,
    texts: Mapping[Span, str],
    protect: tuple[str, ...] = (),
    width: int | None = None,
) -> Reworded | dict[Span, str]:
    """Give each unit its text, which has no markers; or else say which cannot have it, and why."""
    old = Version(analyse(data, catalog.load(language), protect))
    if doubt := old.analysis.doubt:
        return dict.fromkeys(texts, f"the file is degraded: {doubt}")

    def attempt(units: list[Span]) -> Reworded | dict[Span, str]:
        result = _attempt(old, {unit: texts[unit] for unit in units}, protect, width)
        if isinstance(result, Reworded):
            return result
        halves = [units[: len(units) // 2], units[len(units) // 2 :]] if len(units) > 1 else []
        culprits = (found for found in map(attempt, halves) if isinstance(found, dict))
        return next(culprits, dict.fromkeys(units, result))

    return attempt(sorted(texts))


def _attempt(
    old: Version, texts: Mapping[Span, str], protect: tuple[str, ...], width: int | None
) -> Reworded | str:
    """The proven new content, or the reason why there is none. The units are in order."""
    units = {span: old.comments_in(*span) for span in texts}
    texts = {span: without_mark(old, units[span][0], texts[span]) for span in texts}
    cuts = [
        Cut(comments[0].start, comments[-1].end, in_style_of(old, comments, texts[span], width))
        for span, comments in units.items()
    ]
    try:
        data = old.source.edited(cuts)
    except UnicodeEncodeError as error:
        return f"the file's encoding has no {error.object[error.start]!r}"
    new = Version(analyse(data, old.analysis.language, protect))
    index_of = {comment.start: index for index, comment in enumerate(old.comments)}
    places, gained = {}, 0
    for (span, comments), cut in zip(units.items(), cuts, strict=True):
        first = index_of[cut.start] + gained
        count = cut.filler.count("\n") + 1 if comments[0].marker.is_line else 1
        written = new.comments[first : first + count]
        if not _says(new, written, texts[span], comments[0]):
            return _SPILLS
        places[span] = written[0].start_byte, written[-1].end_byte
        gained += count - len(comments)
    if len(new.comments) != len(old.comments) + gained:
        return _SPILLS
    for fault in compare_versions(old, new, frees_prose=protect).faults:
        return _SPILLS if fault.kind == "code" else f"with that text, {fault.reason}"
    return Reworded(data, places)


def _says(version: Version, comments: list[Comment], text: str, model: Comment) -> bool:
    """Whether the comments are of the model's kind, and hold the text and nothing else."""

    def letters(said: str) -> str:
        return re.sub(r"[\s*>#]", "", said)

    is_one_kind = bool(comments) and all(comment.marker is model.marker for comment in comments)
    return is_one_kind and letters("".join(words_of(version, c) for c in comments)) == letters(text)
