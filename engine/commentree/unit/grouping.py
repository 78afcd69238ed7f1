"""Applies a unit rule to a file's comments."""

from collections.abc import Callable
from itertools import compress
from operator import attrgetter

from commentree.syntax.analysis import Analysis
from commentree.syntax.comments.comment import Comment
from commentree.syntax.comments.markers import Marker
from commentree.syntax.languages.language import Language, Placement, Reason
from commentree.unit.identity import fingerprint, twin_keys
from commentree.unit.model import Draft
from commentree.unit.rules import ANY_WORDING, Group, Rule
from commentree.unit.scopes import in_scope

_BODY, _PROTECTED = attrgetter("body"), attrgetter("protected")
_TRAITS = attrgetter("marker", "placement", "protected")


def _continues_run(above: Comment, comment: Comment) -> bool:
    return (
        comment.row == above.end_row + 1
        and comment.marker is above.marker
        and comment.column == above.column
        and comment.placement == "standalone"
        and above.next == comment.start
        and comment.marker.is_line
        and (comment.protected is None) == (above.protected is None)
    )


def _continues_paragraph(above: Comment, comment: Comment) -> bool:
    """Further bare markers stay with the paragraph that the first of them ended."""
    return _continues_run(above, comment) and (bool(above.body) or not comment.body)


_JOINS: dict[Group, Callable[[Comment, Comment], bool]] = {
    "run": _continues_run,
    "paragraph": _continues_paragraph,
    "none": lambda above, comment: False,
    "adjacent": lambda above, comment: True,
}
"""Whether a comment joins the one above, given that no line lies between them."""


def _counted(analysis: Analysis, comments: list[Comment], rule: Rule) -> list[Comment]:
    if rule.legacy:
        comments = [comment for comment in comments if _regex_script_matches(comment)]
    if rule.languages is not None:
        comments = [c for c in comments if c.marker.language.name in rule.languages]
    return (
        in_scope(analysis, comments, dict(rule.queries)) if rule.queries and comments else comments
    )


def _placement(members: list[Comment]) -> Placement:
    """A unit's placement: inline if any of its comments is, else trailing if any is."""
    placements = {comment.placement for comment in members}
    if "inline" in placements:
        return "inline"
    return "trailing" if "trailing" in placements else "standalone"


def group(analysis: Analysis, rule: Rule) -> list[list[Comment]]:
    """The comments of each unit, in order."""
    joins = _JOINS[rule.group]
    groups: list[list[Comment]] = []
    above = None
    for comment in _counted(analysis, analysis.comments, rule):
        if above is not None and comment.row <= above.end_row + 1 and joins(above, comment):
            groups[-1].append(comment)
        else:
            groups.append([comment])
        above = comment
    return _admitted(analysis, groups, rule)


def is_of_kind(rule: Rule, members: list[Comment]) -> bool:
    """Whether a unit has one of a rule's kinds and placements."""
    return members[0].marker.kind in rule.kinds and _placement(members) in rule.placements


def _admitted(analysis: Analysis, groups: list[list[Comment]], rule: Rule) -> list[list[Comment]]:
    if rule.filters_kinds:
        groups = [members for members in groups if is_of_kind(rule, members)]
    if rule.wording != ANY_WORDING:
        from commentree.unit.wording import fits

        groups = [members for members in groups if fits(rule.wording, analysis, members)]
    return groups


def chosen(analysis: Analysis, groups: list[list[Comment]], rule: Rule) -> list[int]:
    """The indexes of the units that a rule counts, among units that another rule has formed."""
    firsts = [members[0] for members in _admitted(analysis, groups, rule)]
    starts = {comment.start for comment in _counted(analysis, firsts, rule)}
    return [index for index, members in enumerate(groups) if members[0].start in starts]


def traits(groups: list[list[Comment]]) -> list[tuple[Marker, Placement, Reason | None]]:
    """Each unit's marker, its placement, and the reason why it is protected."""
    return [
        _TRAITS(members[0])
        if len(members) == 1
        else (
            members[0].marker,
            _placement(members),
            next(filter(None, map(_PROTECTED, members)), None),
        )
        for members in groups
    ]


def _twin_keys(language: Language, groups: list[list[Comment]], digests: list[str]) -> list[str]:
    """One layer of a template, or of SQL, has the ids that it would have without the others."""
    symbols = [members[0].symbol for members in groups]
    if language.template:
        keeper = language.template.keeps_ids
    elif language.lexer and language.lexer.outer:
        keeper = language.name
    else:
        return twin_keys(digests, symbols)
    own = [members[0].marker.language for members in groups]
    keeps = [
        each.name == keeper if keeper else not each.template and each.name != "plpgsql"
        for each in own
    ]
    taken = set(compress(digests, keeps))
    salted = [
        f"{digest}\0layer" if digest in taken and not kept else digest
        for digest, kept in zip(digests, keeps, strict=True)
    ]
    return twin_keys(salted, symbols)


def draft(analysis: Analysis, groups: list[list[Comment]], symbols: bool = True) -> list[Draft]:
    """Without `symbols`, they are looked for only if the ids of twins need them."""
    keys = fingerprints = [fingerprint(" ".join(map(_BODY, members))) for members in groups]
    if len(set(fingerprints)) < len(fingerprints):
        analysis.symbols.attach()
        keys = _twin_keys(analysis.language, groups, fingerprints)
    text = analysis.source.text
    drafts: list[Draft] = []
    for members, (marker, placement, protected), digest, key in zip(
        groups, traits(groups), fingerprints, keys, strict=True
    ):
        first, last = members[0], members[-1]
        start, end = first.start_byte, last.end_byte
        drafts.append(Draft(
            marker.language.name, digest, marker.kind, placement, first.start_line, last.end_line,
            start, end, text(start, end), first.symbol if symbols else None, protected, key,
        ))  # fmt: skip
    for each, members in zip(drafts, groups, strict=True) if analysis.language.notebook else ():
        cell = analysis.source.part_at(members[0].start)
        each.symbol = f"{cell}: {each.symbol}" if each.symbol else cell
    return drafts


def _regex_script_matches(comment: "Comment") -> bool:
    """Whether the rule `comment` counts it: alone on its line, or in `/* */`."""
    marker, language = comment.marker, comment.marker.language
    if marker.is_line:
        is_shebang = marker.opener == "#!" and not comment.start
        return comment.placement == "standalone" and not is_shebang
    return marker.opener.startswith("/*") and ("//" in language.line or not language.line)
