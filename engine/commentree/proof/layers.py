"""The proof for templates and notebooks, which hands each layer to its own language's proof.

A template must run the same code and print the same text, but for the comments in that text.
"""

from bisect import bisect_right
from collections.abc import Callable, Iterator
from itertools import islice

from commentree.proof.gaps import Gap, common_length, differing
from commentree.proof.result import Comparison, Fault
from commentree.proof.version import Version
from commentree.syntax.languages import catalog
from commentree.syntax.languages.template_tables import Kernels, Template
from commentree.syntax.layers.cells import code_of
from commentree.syntax.layers.notebook import Notebook
from commentree.syntax.layers.rendering import Rendering, Trimming
from commentree.syntax.layers.tags import Tag, tag_finder

Compare = Callable[[bytes, bytes, str], Comparison]
"""Compares two texts in UTF-8, in the language of that name."""


def is_layered(old: Version, new: Version) -> bool:
    """Whether a file is proven layer by layer. PHP that prints no HTML to read is plain code."""
    language = old.analysis.language
    if language.template and language.template.code and language.lexer:
        return len(old.analysis.regions) + len(new.analysis.regions) > 2
    return bool(language.template or language.notebook)


def layer_faults(old: Version, new: Version, compare: Compare) -> list[Fault]:
    """The first fault, given that both versions have the same code."""
    language = old.analysis.language
    if language.notebook:
        faults = _notebook_faults(old, new, language.notebook, compare)
    else:
        assert language.template is not None
        faults = _template_faults(old, new, language.template, compare)
    # Protected comments are checked in the whole file, where prose around them may be free.
    return list(islice((fault for fault in faults if fault.kind != "protected"), 1))


def _at(fault: Fault, old: Version, new: Version, here: int, there: int) -> Fault:
    return Fault(fault.kind, fault.reason, old.source.line_at(here), new.source.line_at(there))


def _notebook_faults(
    old: Version, new: Version, kernels: Kernels, compare: Compare
) -> Iterator[Fault]:
    before, after = old.source, new.source
    assert isinstance(before, Notebook) and isinstance(after, Notebook)
    if before.frame() != after.frame():
        yield Fault("code", "code changed: the notebook differs outside its code cells")
    ours, theirs = ({cell.number: cell for cell in side.cells} for side in (before, after))
    for number in sorted(ours | theirs):
        one, other = ours.get(number), theirs.get(number)
        was = code_of(before, one, kernels) if one else None
        now = code_of(after, other, kernels) if other else None
        if was == now:
            continue
        present = was or now
        assert present is not None
        empty = present._replace(text=present.text[: present.prelude], magics=[])
        was, now = was or empty, now or empty
        faults = [
            Fault("code", "code changed: a magic, or the text that it takes, is not the same")
        ]
        is_alike = (was.language, was.magics) == (now.language, now.magics)
        if is_alike and was.language and was.language in catalog.names():
            faults = compare(was.text, now.text, was.language).faults
        for fault in faults:
            named = Fault(fault.kind, f"{fault.reason} (cell {number})")
            yield _at(named, old, new, one.start, other.start) if one and other else named


def _template_faults(
    old: Version, new: Version, template: Template, compare: Compare
) -> Iterator[Fault]:
    tags, new_tags = (tag_finder(template)(version.view) for version in (old, new))
    sides = [(old.view, tags), (new.view, new_tags)]
    yield from _space_faults(old, new, tags, template)
    first = common_length(old.view, new.view)
    was, now = (_code(view, tags, template) for view, tags in sides)
    if template.code and was != now:
        for fault in compare(was, now, template.code).faults:
            yield _at(fault, old, new, first, first)
    for trimming in _trimmings(template):
        faults = _printing_faults(sides, template, trimming, b"", compare)
        if faults and (template.host, trimming) == ("html", "marked"):
            # To HTML's grammar a line between two words is text, unless a comment stood there.
            faults = _printing_faults(sides, template, trimming, b"<!-- -->", compare) and faults
        yield from (_at(fault, old, new, first, first) for fault in faults)


def _printing_faults(
    sides: list[tuple[bytes, list[Tag]]],
    template: Template,
    trimming: Trimming,
    stand_in: bytes,
    compare: Compare,
) -> list[Fault]:
    was, now = (Rendering(view, tags, template, trimming, stand_in).text for view, tags in sides)
    if was == now:
        return []
    if template.host:
        return compare(was, now, template.host).faults
    return [Fault("code", "code changed: the template would print other white space")]


def _trimmings(template: Template) -> list[Trimming]:
    """The ways of trimming under which a template must print the same. A file names none.

    In plain text that could never hold, and there a comment takes its own line with it.
    """
    if not template.trims_blocks:
        return ["marked"]
    return ["marked", "blocks"] if template.host else ["blocks"]


def _code(view: bytes, tags: list[Tag], template: Template) -> bytes:
    pieces = (view[slice(*tag.code)] for tag in tags if tag.code)
    return template.prelude.encode() + b"\n".join(pieces)


def _space_faults(
    old: Version, new: Version, tags: list[Tag], template: Template
) -> Iterator[Fault]:
    """White space may change beside a comment, in a tag's code, and in markup that is only that.

    The printed text shows no branch apart, so it cannot vouch for more.
    """
    is_free = template.host == "html" and template.keeps_ids != "php"
    ends = [tag.end for tag in tags]
    for span, other in differing(old.masked, new.masked):
        if Gap.at(old.masked, *span).has_comment or Gap.at(new.masked, *other).has_comment:
            continue
        index = bisect_right(ends, span[0])
        tag = tags[index] if index < len(tags) and tags[index].start < span[1] else None
        if not (tag.code if tag else is_free):
            where = "in a tag" if tag else "that the template prints"
            fault = Fault("code", f"code changed: white space {where} is not the same")
            yield _at(fault, old, new, span[0], other[0])
