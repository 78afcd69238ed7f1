"""The analysis of one file: bytes and a language in, comments out."""

from functools import partial

from msgspec import Struct

from commentree.syntax import protection
from commentree.syntax.comments.comment import Comment, place
from commentree.syntax.comments.finding import find_comments, lex_instead
from commentree.syntax.comments.markers import markers_of
from commentree.syntax.decoding import Source
from commentree.syntax.extraction import Extraction, Region
from commentree.syntax.interface.documentation import mark_documented
from commentree.syntax.languages import catalog
from commentree.syntax.languages.language import Detail, Language
from commentree.syntax.sources import source_of
from commentree.syntax.spans import Doubt, starting_outside
from commentree.syntax.symbols.definitions import Definition
from commentree.syntax.symbols.finding import symbol_finder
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
    source = source_of(data, language, decoded)
    view = source.view
    if language.notebook:
        from commentree.syntax.layers.cells import extract_cells

        extractor = partial(_extract, detail=detail, symbols=symbols, cross_check=cross_check)
        found = extract_cells(source, language, extractor)
    else:
        found = _extract(view, language, detail, symbols, cross_check)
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


def _extract(
    view: bytes, language: Language, detail: Detail, symbols: bool, cross_check: bool
) -> Extraction:
    """The comments of a text and of what it embeds. Without `symbols`, a lexer may do it all."""
    if language.template:
        from commentree.syntax.layers.template import extract_template

        extractor = partial(_extract, detail=detail, symbols=symbols, cross_check=cross_check)
        return extract_template(view, language, extractor)
    if not symbols and (reading := lex_instead(view, language)):
        find_symbols = partial(find_comments, view, language, detail)
    else:
        reading = find_comments(view, language, detail)
        find_symbols = partial(symbol_finder(language), view, language, reading, detail)
    found = markers_of(language).cut(view, reading)
    whole = Region(language, 0, len(view))
    result = Extraction(found, [(0, find_symbols)], reading.doubts, [whole])
    if cross_check:
        from commentree.syntax.comments.cross_check import unexplained_disagreements

        result.doubts += unexplained_disagreements(view, language)
    injections = reading.injections
    for start, end in starting_outside(list(injections), reading.comments) if injections else ():
        word = injections[start, end]
        if name := catalog.resolve(word):
            inner = _extract(view[start:end], catalog.load(name), detail, symbols, cross_check)
            result.embed(inner, start)
        elif word != "none" and view[start:end].strip():
            result.doubts.append((start, f"it embeds code in an unknown language, {word!r}"))
    if len(result.regions) > 1 or reading.docstrings or reading.inner_docstrings:
        result.sort()
    return result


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
