"""The proof itself. It runs parsers, so call it in a worker process."""

from bisect import bisect_right
from collections.abc import Collection, Iterator
from itertools import islice

from commentree.proof.comment_alignment import AlignedPair, CommentAligner
from commentree.proof.comments.interpolation import interpolation_faults
from commentree.proof.comments.new_comments import build_faults
from commentree.proof.comments.protected import protection_faults
from commentree.proof.gaps import common_length
from commentree.proof.jsx_braces import without_comment_braces
from commentree.proof.layers import is_layered, layer_faults
from commentree.proof.layout import layout_faults
from commentree.proof.python_ast import ast_faults
from commentree.proof.python_fields import field_fault
from commentree.proof.result import CommentFate, CommentPlace, Comparison, Fault, unproven
from commentree.proof.second_reader import doubts, misplaced
from commentree.proof.version import Version, squeeze
from commentree.syntax.analysis import analyse
from commentree.syntax.comments.comment import Comment
from commentree.syntax.decoding import is_binary
from commentree.syntax.languages import catalog

_EXCERPT = 40


def compare(
    old: bytes,
    new: bytes,
    language: str,
    protect: tuple[str, ...] = (),
    expected: Collection[tuple[int, int]] = (),
    frees_prose: bool = False,
) -> Comparison:
    """Compare two versions of a file in the language of that name.

    `expected` has the byte ranges of the old units that were meant to go. It authorizes nothing:
    it only says which of several identical neighbours to call removed.
    With `frees_prose`, the prose around what a tool reads in a protected comment may change.
    """
    if is_binary(old) or is_binary(new):
        return unproven("the file is binary")
    before, after = (Version(analyse(data, catalog.load(language), protect)) for data in (old, new))
    return compare_versions(before, after, expected, protect if frees_prose else None)


def compare_versions(
    old: Version,
    new: Version,
    expected: Collection[tuple[int, int]] = (),
    frees_prose: tuple[str, ...] | None = None,
    most_code_faults: int | None = 1,
) -> Comparison:
    """As `compare`. To free prose, give the config's `protect` patterns as `frees_prose`."""
    if old.code != new.code and old.analysis.language.layout.husk:
        old, new = without_comment_braces(old), without_comment_braces(new)
    same_code = old.code == new.code
    going = {comment.start_byte for span in expected for comment in old.comments_in(*span)}
    links = CommentAligner(old, new, going).links(placed=same_code)
    faults: list[Fault] = []
    if old.source.data != new.source.data:
        faults = _code_faults(old, new, links, most_code_faults)
        faults = faults or [*interpolation_faults(old, new, links), *build_faults(old, new, links)]
        objections = list(protection_faults(old, new, links))
        if objections and frees_prose is not None:
            from commentree.proof.comments.read_parts import freed

            objections = list(protection_faults(old, new, links, freed(old, new, frees_prose)))
        faults += objections
    outcomes: dict[int, CommentFate] = {}
    for fate, one, other in links:
        if one and one.start not in outcomes:
            outcomes[one.start] = CommentFate(fate, _site(one), _site(other) if other else None)
    added = [_site(link.new) for link in links if link.new and not link.old]
    return Comparison(
        list(dict.fromkeys(faults)),
        [outcomes[comment.start] for comment in old.comments],
        sorted(added, key=lambda site: site.start_byte),
    )


def _site(comment: Comment) -> CommentPlace:
    return CommentPlace(comment.start_line, comment.end_line, comment.start_byte, comment.end_byte)


def _code_faults(
    old: Version, new: Version, links: list[AlignedPair], most: int | None
) -> list[Fault]:
    if doubt := old.analysis.doubt:
        return unproven(f"the file is degraded: {doubt}").faults
    if old.code != new.code:
        return list(islice(_changed_code(old, new), most))
    if doubt := new.analysis.doubt:
        return unproven(f"the new version is degraded: {doubt}").faults
    language = old.analysis.language
    verbatim = language.notebook or (old.source.is_verbatim and new.source.is_verbatim)
    if not verbatim and old.stored_code() != new.stored_code():
        return [Fault("code", "code changed: its encoding or byte order mark is not the same")]
    if is_layered(old, new):
        return layer_faults(old, new, _compare_layer)
    if language.layout.python:
        if fault := field_fault(old, new):
            return [fault]
        if (faults := ast_faults(old, new)) is not None:
            return faults
    return list(islice(layout_faults(old, new), most)) or list(
        _second_reader_faults(old, new, links)
    )


def _compare_layer(old: bytes, new: bytes, language: str) -> Comparison:
    sides = (analyse(text, catalog.load(language), decoded=True) for text in (old, new))
    return compare_versions(Version(next(sides)), Version(next(sides)))


def _changed_code(old: Version, new: Version) -> Iterator[Fault]:
    """Each string that became a docstring, as far as the first change of another kind."""
    docstrings = {
        place: comment
        for comment, place in zip(new.comments, new.comment_places, strict=True)
        if comment.marker.kind == "docstring"
    }
    places, start, woken = list(docstrings), 0, 0
    while (ours := old.code[start + woken :]) != (theirs := new.code[start:]):
        place = start + common_length(ours, theirs)
        here, there = old.offset_of(place + woken), new.offset_of(place)
        line, index = old.source.line_at(here), bisect_right(places, place)
        start = places[index - 1] if index else 0
        comment = docstrings.pop(start, None)
        text = new.text(comment) if comment else b""
        is_near = place - start < len(text)
        if not (comment and is_near and old.masked.startswith(text, old.offset_of(start + woken))):
            before, after = _excerpt(old, here, place + woken), _excerpt(new, there, place)
            reason = f"code changed: {before} became {after}"
            yield Fault("code", reason, line, new.source.line_at(there))
            return
        reason = "a dormant string woke: it was code, and is now the docstring"
        yield Fault("woke", reason, line, comment.start_line)
        woken += len(squeeze(text))


def _excerpt(version: Version, offset: int, place: int) -> str:
    if place >= len(version.code):
        return "the end of the file"
    start = max(version.line_start(offset), offset - _EXCERPT)
    end = min(version.line_end(offset), offset + _EXCERPT)
    return f"`{version.view[start:end].decode(errors='ignore').strip()}`"


def _second_reader_faults(old: Version, new: Version, links: list[AlignedPair]) -> Iterator[Fault]:
    changed = [
        (one, other)
        for _, one, other in links
        if not one or not other or old.text(one) != new.text(other)
    ]
    for comment, doubt in doubts(old, [one for one, _ in changed if one]):
        yield Fault("unproven", f"there is no proof: {doubt}", comment.start_line)
    for comment, doubt in doubts(new, [other for _, other in changed if other]):
        yield Fault("unproven", f"there is no proof: {doubt}", None, comment.start_line)
    if any(other for _, other in changed) and (line := misplaced(old, new)):
        reason = "there is no proof: the file parsed without error before, and now does not"
        yield Fault("unproven", reason, None, line)
