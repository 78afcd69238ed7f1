"""Marks the comments that a compiler, a tool or the law reads."""

import re
from bisect import bisect_right
from functools import cache
from itertools import accumulate

from commentree.regexes import compiled
from commentree.syntax.comments.comment import Comment, runs
from commentree.syntax.languages import catalog
from commentree.syntax.languages.language import Language, Reason
from commentree.syntax.rules.conditions import Conditions
from commentree.syntax.rules.matching import RuleSet, hits
from commentree.syntax.symbols.on_demand import Symbols


@cache
def rules_of(language: Language) -> RuleSet[Reason]:
    return RuleSet(language, language.protect + catalog.common().protect)


def protect(
    view: bytes, comments: list[Comment], languages: set[Language], symbols: Symbols
) -> None:
    """Give each comment the reason of the first rule that covers it."""
    if comments[0].marker.opener == "#!":
        comments[0].protected = "directive"
        comments = comments[1:]
    for hit in hits(rules_of, languages, comments, Conditions(view, comments, symbols)):
        for comment in hit.comments:
            comment.protected = comment.protected or hit.rule.reason


def protect_custom(view: bytes, comments: list[Comment], patterns: tuple[str, ...]) -> None:
    """Protect what a repository's own patterns find in a run of comments, or in one comment."""
    whole = runs(comments)
    singles = [[comment] for run in whole if len(run) > 1 for comment in run]
    for run in whole + singles:
        texts = [view[comment.start : comment.end].decode() for comment in run]
        ends = list(accumulate(len(text) + 1 for text in texts))
        for pattern in patterns:
            for match in compiled(pattern, re.MULTILINE).finditer("\n".join(texts)):
                first = bisect_right(ends, match.start())
                last = bisect_right(ends, max(match.start(), match.end() - 1))
                for comment in run[first : last + 1]:
                    comment.protected = comment.protected or "directive"
