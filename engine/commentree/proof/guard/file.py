"""The guard for one file, as far as the file itself decides. All of it is pure."""

import re
from collections.abc import Iterator
from operator import itemgetter

from commentree.proof.guard.model import Guard, Verdict
from commentree.proof.guard.pairs import paired
from commentree.proof.guard.quotations import quotation_of, quotations
from commentree.proof.guard.readers import Readers
from commentree.proof.guard.rules import rules_of
from commentree.syntax.analysis import Analysis, analyse
from commentree.syntax.comments.comment import Comment, runs
from commentree.syntax.languages import catalog
from commentree.syntax.rules.conditions import Conditions
from commentree.syntax.rules.lines import CommentLine
from commentree.syntax.rules.matching import hits
from commentree.unit.grouping import group
from commentree.unit.rules import Rule

_DOCS = ("doc", "docstring")
_BARE_MEMBER = re.compile(rb"\w+\s*:")


def guard_file(path: str, analysis: Analysis, groups: list[list[Comment]]) -> list[Guard | None]:
    """The guard of each group of comments, as far as its file decides. A protected one has None.

    One that is protected only for its example still gets an answer, which is about its prose.
    """
    if not groups:
        return []
    view, is_template = analysis.source.view, analysis.language.template is not None
    conditions = Conditions(view, analysis.comments, analysis.symbols, path, is_template)
    reasons: dict[CommentLine, str] = {}
    for line, reason in _guarded_lines(analysis, conditions):
        reasons.setdefault(line, reason)
    guards: list[Guard | None] = []
    for members in groups:
        guarded = [line for line in conditions.lines.of(members) if line in reasons]
        if guarded and all(comment.protected in (None, "test") for comment in members):
            numbers = tuple(dict.fromkeys(line.number for line in guarded))
            guards.append(Guard(reasons[guarded[0]], numbers))
        else:
            guards.append(None)
    return guards


def _guarded_lines(analysis: Analysis, conditions: Conditions) -> Iterator[tuple[CommentLine, str]]:
    """Each line with each reason to guard it. The best reason for a line comes first."""
    lines = conditions.lines.of(analysis.comments)
    if analysis.doubt:
        yield from ((line, f"the file may be misread: {analysis.doubt}") for line in lines)
        return
    readers = Readers(analysis, conditions.code)
    for run in runs(analysis.comments):
        if run[0].marker.kind in _DOCS and (reason := readers.reason(run[0])):
            yield from ((line, reason) for line in conditions.lines.of(run))
    yield from _covered_by_rules(analysis, conditions)
    if quoted := set(quotations(conditions.code.decode())):
        for line in lines:
            if line.opening and quotation_of(line.text, quoted):
                yield line, "a string in this file quotes it"
    yield from ((line, "it is one of a pair of begin and end markers") for line in paired(lines))


def _covered_by_rules(
    analysis: Analysis, conditions: Conditions
) -> Iterator[tuple[CommentLine, str]]:
    """The lines that `[[guard]]` rules cover. A hit that is higher up gives the reason."""
    comments = [comment for comment in analysis.comments if comment.protected != "license"]
    languages = {region.language for region in analysis.regions}
    found: list[tuple[tuple[int, int], list[CommentLine], str]] = []
    for hit in hits(rules_of, languages, comments, conditions):
        rule, words, lines = hit.rule, hit.lines, conditions.lines.of(hit.comments)
        first = min(words or lines, key=_position)
        if rule.extent == "line":
            lines = list(words or lines)
        elif rule.extent != "run" or first.comment.protected:
            lines = lines[lines.index(first) :]
        word = words[first][:40] if words else ""
        found.append((_position(first), lines, rule.reason.replace("{}", word)))
    for _, lines, reason in sorted(found, key=itemgetter(0)):
        yield from ((line, reason) for line in lines)


def _position(line: CommentLine) -> tuple[int, int]:
    return line.comment.start, line.offset


def verdicts(
    path: str, data: bytes, language: str, rule: Rule, protect: tuple[str, ...]
) -> list[Verdict]:
    """What a file says about each of its units. This parses it, so call it in a worker."""
    analysis = analyse(data, catalog.load(language), protect, "everything")
    groups = group(analysis, rule)
    return [
        Verdict(guard, first.documents or first.marker.kind in _DOCS, _is_private(first, analysis))
        for guard, (first, *_) in zip(guard_file(path, analysis, groups), groups, strict=True)
    ]


def _is_private(comment: Comment, analysis: Analysis) -> bool:
    owner = comment.owner
    if not owner or not comment.documents or owner.public:
        return False
    if owner.role != "scope":
        return True
    # A variant is as public as its enum, and a field is private unless a word precedes its name.
    is_bare = _BARE_MEMBER.match(analysis.source.view, owner.start) is not None
    parent = owner.parent
    return parent is not None and parent.role == "type" and (is_bare or not parent.public)
