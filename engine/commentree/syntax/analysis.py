"""The analysis of one file: bytes and a language in, comments out."""

from functools import partial

from msgspec import Struct

from commentree.syntax import protection
from commentree.syntax.comments.comment import Comment, place
from commentree.syntax.decoding import Source
from commentree.syntax.extraction import Region, extract
from commentree.syntax.interface.documentation import mark_documented
from commentree.syntax.languages.language import Detail, Language
from commentree.syntax.spans import Doubt
from commentree.syntax.symbols.definitions import Definition
from commentree.syntax.symbols.on_demand import Symbols


class Analysis(Struct):
    language: Language
    source: Source
    comments: list[Comment]
    """The comments are in order, and never overlap."""
    symbols: Symbols
    regions: list[Region]
    doubt: str | None
    """Why the file is degraded, or None if it is exact."""

    @property
    def definitions(self) -> list[Definition]:
        self.symbols.attach()
        return self.symbols.definitions


def analyse(
    data: bytes,
    language: Language,
    protect: tuple[str, ...] = (),
    detail: Detail = "comments",
    decoded: bool = False,
    *,
    symbols: bool = True,
    cross_check: bool = False,
) -> Analysis:
    """A file's comments. A parser can crash or hang on its input, so call this in a worker.

    `decoded` says that the data is UTF-8, whatever it declares. Without `symbols`, a comment may
    lack its owner until `Analysis.symbols.attach` is called. With `cross_check`, a disagreement
    between the lexer and the whole-file query degrades the file.
    """
    source = Source.in_language(data, language, decoded)
    view = source.view
    if language.notebook:
        from commentree.syntax.layers.cells import extract_cells

        extractor = partial(extract, detail=detail, symbols=symbols, cross_check=cross_check)
        found = extract_cells(source, language, extractor)
    else:
        found = extract(view, language, detail, symbols, cross_check)
    comments = place(source, found.found)
    owners = Symbols(view, comments, found.symbols)
    if symbols:
        owners.attach()
    if comments:
        protection.protect(view, comments, {region.language for region in found.regions}, owners)
        for comment in comments if found.pinned else ():
            if comment.start in found.pinned:
                comment.protected = comment.protected or "syntax"
        if protect:
            protection.protect_custom(view, comments, protect)
        if detail == "everything":
            mark_documented(view, comments)
    doubts = found.doubts + ([] if language.notebook else _lone_cr_doubts(source, comments))
    return Analysis(language, source, comments, owners, found.regions, _explain(source, doubts))


def _lone_cr_doubts(source: Source, comments: list[Comment]) -> list[Doubt]:
    """The view ends a line at each CR, but many compilers read on to the next LF."""
    crs, view = set(source.lone_crs), source.view
    doubts = []
    for comment in comments if crs else ():
        if comment.marker.is_line and not comment.marker.language.cr_ends_line:
            breaks = (o for o in range(comment.end, comment.next) if view[o] == ord("\n"))
            if comment.next < len(view) and (ends := set(breaks)) and ends <= crs:
                doubts.append((comment.start, "a lone CR may or may not end a comment"))
    return doubts


def _explain(source: Source, doubts: list[Doubt]) -> str | None:
    if source.doubt or not doubts:
        return source.doubt
    offset, reason = min(doubts)
    return f"{reason} (line {source.line_at(offset)})" if offset else reason
