"""Finds the comments that rules cover. Every count runs this, so it tries as few as it can."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache, lru_cache
from itertools import chain, compress, count
from typing import TYPE_CHECKING, Any, Generic

from msgspec import Struct

from commentree.syntax.comments.comment import Comment, same_run
from commentree.syntax.languages.language import CommentRule, Language, Why
from commentree.syntax.rules.conditions import Conditions
from commentree.syntax.rules.patterns import text_regex

if TYPE_CHECKING:
    from commentree.syntax.rules.lines import CommentLine


class Hit(Struct, Generic[Why]):
    """A place where a rule holds."""

    rule: CommentRule[Why]
    comments: list[Comment]
    """All that the rule's extent reaches."""
    lines: "Mapping[CommentLine, str] | None"
    """For a rule with `line`, the lines that it matched, each with its group `word`."""


@cache
def _start_regex(starts: tuple[str, ...]) -> re.Pattern[str]:
    return text_regex(rf"[ \t\n]*+(?:{'|'.join(starts) or '(?!)'})")


class RuleSet(Generic[Why]):
    """A language's rules for one verdict, and all the starts and words that they look for."""

    def __init__(self, language: Language, rules: tuple[CommentRule[Why], ...]) -> None:
        self.rules = [rule for rule in rules if rule.serves(language.name)]
        self.any_start = _start_regex(tuple(s for rule in self.rules for s in rule.starts)).match
        self.words = {word for rule in self.rules for word in rule.contains}
        self.to_try = lru_cache(maxsize=256)(self._to_try)

    def _to_try(self, some_start: bool, words: frozenset[str]) -> list[CommentRule[Why]]:
        return [
            rule
            for rule in self.rules
            if not (rule.starts or rule.contains)
            or (rule.starts and some_start)
            or not words.isdisjoint(rule.contains)
        ]


def hits(
    rules_of: Callable[[Language], RuleSet[Why]],
    languages: set[Language],
    comments: list[Comment],
    conditions: Conditions,
) -> Iterator[Hit[Why]]:
    """Where the rules of each of a file's languages hold, in the order of the rules."""
    for language in languages:
        is_mixed = len(languages) > 1
        own = [c for c in comments if c.marker.language is language] if is_mixed else comments
        if own:
            yield from _Matcher(rules_of(language), own, conditions).hits()


class _Matcher(Generic[Why]):
    """Applies one language's rules to its comments in one file."""

    def __init__(self, rules: RuleSet[Why], comments: list[Comment], conditions: Conditions):
        self._comments, self._conditions = comments, conditions
        bodies = [comment.body for comment in comments]
        self._starting = list(compress(count(), map(rules.any_start, bodies)))
        if b"\0" in conditions.view:
            bodies = [body.replace("\0", " ") for body in bodies]
        self._lowered = lowered = "\0".join(bodies).lower()
        self._words = frozenset([word for word in rules.words if word in lowered])
        self._rules = rules.to_try(bool(self._starting), self._words)

    def hits(self) -> Iterator[Hit[Why]]:
        comments, conditions, alike = self._comments, self._conditions, None
        for rule in self._rules:
            names_words = rule.starts or rule.contains
            candidates = self._with_words(rule) if names_words else range(len(comments))
            lines = None
            if rule.line:
                alike = alike or conditions.lines.alike(comments)
                lines = conditions.lines.matching(rule, alike)
                candidates = [i for i in candidates if comments[i].start in lines] if lines else []
            if not candidates or not conditions.hold_for_file(rule):
                continue
            if rule.kinds:
                candidates = [i for i in candidates if comments[i].marker.kind in rule.kinds]
            covered = 0
            for index in candidates:
                if index >= covered and conditions.hold_for(rule, comments[index]):
                    first, covered = self._extent(rule, index)
                    if rule.unless_all and conditions.are(comments[first:covered], rule.unless_all):
                        continue
                    words = lines[comments[index].start] if lines else None
                    yield Hit(rule, comments[first:covered], words)

    def _with_words(self, rule: CommentRule[Any]) -> Sequence[int]:
        """The index of each comment that has one of the rule's starts or words."""
        found = []
        if rule.starts and self._starting:
            match = _start_regex(rule.starts).match
            found = [index for index in self._starting if match(self._comments[index].body)]
        if self._words.isdisjoint(rule.contains):
            return found
        return sorted(chain(found, *map(self._containing, self._words & set(rule.contains))))

    def _containing(self, word: str) -> Iterator[int]:
        """The index of each comment that has the word."""
        lowered, index, passed = self._lowered, 0, 0
        while (position := lowered.find(word, passed)) >= 0:
            index += lowered.count("\0", passed, position)
            yield index
            if (passed := lowered.find("\0", position)) < 0:
                return

    def _extent(self, rule: CommentRule[Any], index: int) -> tuple[int, int]:
        """The index of the first comment that a rule covers, and of the one after the last."""
        comments, first, end = self._comments, index, index + 1
        extent = rule.extent or ("rest" if rule.line else "comment")
        while extent == "run" and first and same_run(comments[first - 1], comments[first]):
            first -= 1
        while (
            extent in ("rest", "run")
            and end < len(comments)
            and same_run(comments[end - 1], comments[end])
        ):
            if rule.until and self._conditions.has(comments[end], rule.until):
                # A bare marker only parts two paragraphs, so it stays or goes with the second.
                return first, end + 1 if comments[end].body else end
            end += 1
        return first, end
