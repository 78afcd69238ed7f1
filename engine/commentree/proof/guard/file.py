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
from commentree.syntax.languages.language import Detail
from commentree.syntax.rules.conditions import Conditions
from commentree.syntax.rules.lines import CommentLine
from commentree.syntax.rules.matching import hits
from commentree.unit.grouping import group
from commentree.unit.rules import Rule

_DOCS = ("doc", "docstring")
_MANY = 20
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
    for line, reason in _guarded_lines(analysis, conditions, _runs_with(groups, analysis)):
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


def _runs_with(groups: list[list[Comment]], analysis: Analysis) -> list[Comment]:
    """The comments that share a run with one of these. No rule reaches further."""
    starts = {comment.start for members in groups for comment in members}
    touched = (run for run in runs(analysis.comments) if any(c.start in starts for c in run))
    return [comment for run in touched for comment in run]


def _guarded_lines(
    analysis: Analysis, conditions: Conditions, comments: list[Comment]
) -> Iterator[tuple[CommentLine, str]]:
    """The lines of some runs, with each reason to guard them. A line's best reason comes first."""
    lines = conditions.lines.of(comments)
    if analysis.doubt:
        yield from ((line, f"the file may be misread: {analysis.doubt}") for line in lines)
        return
    readers = Readers(analysis, conditions.code)
    for run in runs(comments):
        if run[0].marker.kind in _DOCS and (reason := readers.reason(run[0])):
            yield from ((line, reason) for line in conditions.lines.of(run))
    yield from _covered_by_rules(analysis, conditions, comments)
    if quoted := set(quotations(conditions.code.decode())):
        for line in lines:
            if line.opening and quotation_of(line.text, quoted):
                yield line, "a string in this file quotes it"
    for line in paired(conditions.lines.of(analysis.comments)):
        yield line, "it is one of a pair of begin and end markers"


def _covered_by_rules(
    analysis: Analysis, conditions: Conditions, comments: list[Comment]
) -> Iterator[tuple[CommentLine, str]]:
    """The lines that `[[guard]]` rules cover. A hit that is higher up gives the reason."""
    comments = [comment for comment in comments if comment.protected != "license"]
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
    path: str, data: bytes, language: str, rule: Rule, protect: tuple[str, ...], asked: list[int]
) -> list[Verdict]:
    """What a file says about the units at some indexes. This parses it: use a worker."""
    # Only documentation needs every definition of the file, and few units seldom hold any.
    details: list[Detail] = ["comments", "everything"] if len(asked) < _MANY else ["everything"]
    for detail in details:
        analysis = analyse(data, catalog.load(language), protect, detail)
        units = group(analysis, rule)
        groups = [units[index] for index in asked]
        if not any(_documents(comment) for members in groups for comment in members):
            break
    return [
        Verdict(guard, _documents(first), _is_private(first, analysis))
        for guard, (first, *_) in zip(guard_file(path, analysis, groups), groups, strict=True)
    ]


def _documents(comment: Comment) -> bool:
    return comment.documents or comment.marker.kind in _DOCS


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
