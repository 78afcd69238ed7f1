"""A comment whose words add nothing to the names and operations of its code.

One word that the code does not supply, such as a reason, a unit or a condition, is enough to
leave it alone. So is a heading over several lines.
"""

import re
from collections.abc import Iterator

from commentree.audit import fragments, operations
from commentree.audit.lane import Lane, Mark
from commentree.audit.subject import Passage, Subject
from commentree.audit.vocabulary import parts, word_set
from commentree.syntax import catalog
from commentree.syntax.language import Language

_PLAIN_PHRASE = re.compile(
    r"\s*(?:<summary>\s*|[@\\]brief )?([^\W\d][\w ,'`]{2,100})\.?\s*(?:</summary>\s*)?"
)
_VERB = re.compile(r"\w+(?=!?\()|^[a-z]+(?= [^=])")
_ENOUGH_ALONE = word_set("increment decrement return constructor")
_MOST_WORDS = 6
_LONGEST_LINE = 200


def _line_at(view: bytes, offset: int) -> tuple[int, int]:
    end = view.find(b"\n", offset)
    return view.rfind(b"\n", 0, offset) + 1, len(view) if end < 0 else end


def _code_span(view: bytes, passage: Passage) -> tuple[int, int] | None:
    """The one line that the comment speaks of."""
    first, last = passage.first, passage.comments[-1]
    if first.documents and first.owner:
        return _line_at(view, first.owner.name_start)
    if first.placement == "trailing":
        return _line_at(view, first.start)[0], first.start
    directly_above = view.count(b"\n", last.end, last.next) == 1
    if first.placement == "standalone" and directly_above and not first.marker.inner:
        return _line_at(view, last.next)
    return None


def _heads_more_lines(view: bytes, span: tuple[int, int], comment_starts: set[int]) -> bool:
    """Whether another statement follows its line, in the same paragraph and block."""
    start, end = span
    line, below = view[start:end], view[end + 1 : _line_at(view, end + 1)[1]]
    indent, indent_below = len(line) - len(line.lstrip()), len(below) - len(below.lstrip())
    return (
        below.strip() not in (b"", b"{")
        and indent_below == indent
        and end + 1 + indent not in comment_starts
    )


def _is_named_after_its_type(passage: Passage) -> bool:
    *outer, name = (passage.first.symbol or "").split(".")
    return passage.first.documents and outer[-1:] == [name]


def _is_heading(phrase: str, code: str, done: set[str]) -> bool:
    """Over several lines, a phrase that opens with no verb or has a plural of its own is one."""
    verbs = {stem for call in _VERB.findall(code) for stem in operations.content(call)[:1]}
    plurals = {word for word in parts(phrase)[1:] if re.fullmatch(r"\w{2,}[^su]s", word)}
    return operations.content(phrase)[0] not in done | verbs or not plurals <= set(parts(code))


def _restates(phrase: str, code: str, is_definition: bool, heads_more: bool) -> bool:
    said = operations.content(phrase)
    if len(said) > _MOST_WORDS or (len(said) < 2 and phrase.lower() not in _ENOUGH_ALONE):
        return False
    unnamed = set(said).difference(operations.content(code))
    if not unnamed <= operations.any_operation():
        return False
    done = operations.of_code(code, is_definition)
    return unnamed <= done and not (heads_more and _is_heading(phrase, code, done))


def _examine(subject: Subject, passages: list[Passage]) -> Iterator[Mark]:
    view = subject.analysis.source.view
    starts = {comment.start for comment in subject.analysis.comments}
    for passage in passages:
        phrase = _PLAIN_PHRASE.fullmatch(passage.body)
        span = _code_span(view, passage) if phrase else None
        if phrase is None or span is None or span[1] - span[0] > _LONGEST_LINE:
            continue
        first = passage.first
        code = fragments.without_comments(view[slice(*span)].decode(), passage.language)
        role = first.owner.role if first.documents and first.owner else "value"
        is_definition = role != "value" or "get;" in code
        is_above = first.placement == "standalone" and not is_definition
        heads_more = is_above and _heads_more_lines(view, span, starts)
        spoken = f"{code} constructor" if _is_named_after_its_type(passage) else code
        if _restates(phrase[1].strip(), spoken, is_definition, heads_more):
            message = f"The comment says no more than its code: `{code}`"
            yield Mark(passage.index, "the comment restates its code", message)


def _knows(language: Language) -> bool:
    """In data and markup, a comment that repeats a name is a heading."""
    return "@definition.function" in catalog.query_source(language, "definitions")


LANE = Lane(name="restates-code", tier="heuristic", examine=_examine, knows=_knows)
