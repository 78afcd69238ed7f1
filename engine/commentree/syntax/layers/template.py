"""Reads a template in three layers: its own comments, the code in its tags, and its host.

The host is the language of what the template prints, such as HTML. Its comments are looked for in
the printed text, which has no tags to confuse its parser, and then traced back to the template.
"""

import re
from bisect import bisect_right
from collections.abc import Callable
from functools import partial

from commentree.syntax.comments.markers import Found, markers_of
from commentree.syntax.extraction import Extraction, Extractor, Region
from commentree.syntax.languages import catalog
from commentree.syntax.languages.language import Language
from commentree.syntax.languages.template_tables import Template
from commentree.syntax.layers.rendering import Rendering
from commentree.syntax.layers.tags import Tag, tag_finder
from commentree.syntax.reading import Reading

_BLANKS_TO_LINE_END = re.compile(rb"[ \t]*+(?=\n|\Z)")
_ONLY_LINE_BREAKS = re.compile(rb"[ \t]*+\n\s*+")
_MAY_HOLD_COMMENT = {"html": re.compile(rb"<(?:!--|[sS](?i:cript|tyle))")}


def extract_template(view: bytes, language: Language, extract: Extractor) -> Extraction:
    """The comments of all layers. An engine that has a lexer, as PHP does, is read by that."""
    template = language.template
    assert template is not None
    engine = catalog.load(language.name.rpartition("+")[2])
    own = extract(view, catalog.load(catalog.outer(language.name))) if language.lexer else None
    hint = _MAY_HOLD_COMMENT.get(template.host or "")
    has_host = template.host is not None and (not hint or hint.search(view) is not None)
    if own and not has_host:
        return own
    tags = tag_finder(template)(view)
    result = own or _engine_layers(view, engine, tags, extract)
    if template.host and has_host:
        rendering = Rendering(view, tags, template)
        if not hint or hint.search(rendering.text):
            host = extract(rendering.text, catalog.load(template.host))
            _add_host(result, host, view, tags, rendering)
    result.sort()
    return result


def _engine_layers(
    view: bytes, engine: Language, tags: list[Tag], extract: Extractor
) -> Extraction:
    """The template's comment tags, and the comments in the code of its other tags."""
    reading = Reading([(tag.start, tag.end) for tag in tags if tag.kind == "comment"])
    found = markers_of(engine).cut(view, reading)
    unclosed = (tag.start + 1 for tag in tags if tag.kind == "unclosed")
    reading.doubts += [(offset, "its tags cannot be followed to their end") for offset in unclosed]
    result = Extraction(found, [], reading.doubts, [Region(engine, 0, len(view))])
    if engine.template and engine.template.code:
        _add_code(result, view, tags, engine.template, extract)
    return result


def _add_code(
    result: Extraction, view: bytes, tags: list[Tag], template: Template, extract: Extractor
) -> None:
    """Add the comments in the code inside each tag."""
    language, prelude = catalog.load(template.code or ""), template.prelude.encode()
    for tag, following in zip(tags, [*(t.start for t in tags[1:]), len(view)], strict=False):
        if not tag.code or not markers_of(language).stops(code := view[slice(*tag.code)]):
            continue
        inner = extract(prelude + code, language)
        if inner.found:
            start, end, marker, _ = inner.found[-1]
            reaches_end = marker.is_line and b"\n" not in code[end - len(prelude) :]
            # ERB compiles the text after a tag onto the same line of Ruby. A comment that is still
            # open there hides that text, so removing the comment would change what is printed.
            if reaches_end and not _ONLY_LINE_BREAKS.fullmatch(view, tag.end, following):
                inner.pinned.add(start)
            result.embed(inner, tag.code[0], len(prelude))


def _add_host(
    result: Extraction, host: Extraction, view: bytes, tags: list[Tag], rendering: Rendering
) -> None:
    """Add what was found in the printed text, at its place in the template.

    A comment with a tag inside it must stay, since the tag would go with it.
    """
    ends = [tag.end for tag in tags]
    for printed in host.found:
        printed_start, printed_end, marker, body = printed
        start, end = rendering.start_of(printed_start), rendering.end_of(printed_end)
        if marker.is_line and (rest := _BLANKS_TO_LINE_END.match(rendering.text, printed_end)):
            end = start + len(view[start : rendering.start_of(rest.end())].rstrip())
        following = bisect_right(ends, start)
        if following < len(tags) and tags[following].start < end:
            result.pinned.add(start)
            result.found.append(_with_tags(view, start, end, printed))
        else:
            result.found.append((start, end, marker, body))
    result.doubts += [(rendering.start_of(offset), reason) for offset, reason in host.doubts]
    result.regions += [
        Region(r.language, rendering.start_of(r.start), rendering.end_of(r.end))
        for r in host.regions
    ]
    result.symbols += [
        (0, partial(_symbols_in_template, find, offset, rendering)) for offset, find in host.symbols
    ]


def _with_tags(view: bytes, start: int, end: int, printed: Found) -> Found:
    """A printed comment as the template has it: with tags in its body, not their placeholders."""
    first, last, marker, body = printed
    if marker.is_line:
        body = view[start + last - first - len(body.encode()) : end].decode()
    elif marker.kind != "docstring":
        _, _, _, body = markers_of(marker.language).cut(view, Reading([(start, end)]))[0]
    return start, end, marker, body


def _symbols_in_template(find: Callable[[], Reading], offset: int, rendering: Rendering) -> Reading:
    """Find the host's definitions, and convert their offsets to the template's."""
    found = find()
    for definition in found.definitions:
        definition.start = rendering.start_of(definition.start + offset)
        definition.name_start = rendering.start_of(definition.name_start + offset)
        definition.head = rendering.start_of(definition.head + offset)
        definition.end = rendering.end_of(definition.end + offset)
    leads = {
        rendering.start_of(start + offset): rendering.end_of(end + offset)
        for start, end in found.leads.items()
    }
    return Reading(definitions=found.definitions, leads=leads)
