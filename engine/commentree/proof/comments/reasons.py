"""Parts a directive from the reason that its author gave for it."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from commentree.syntax import protection
from commentree.syntax.languages.language import Language
from commentree.syntax.rules.patterns import text_regex

_SWITCH = re.compile(
    r"""(?ix) [@$]? (?: [\w-]+ (?:[:.]\ ?|\ ) )? (?:[\w-]*[-_])?
    (?: (?:dis|en)able | ignore | skip | suppress\w* | allow | expect | exclude | off | on
      | no-?(?:lint|cov|check|inspection|semgrep) | lgtm | codeql | falls?[\ -]?thr(?:ough|u) )
    (?![a-z])"""
)
"""The start of any directive that turns a tool's rule off or on. Its arguments follow."""
_SEPARATOR = re.compile(r"\s+(--+|[-\u2013\u2014]|//|#)(?!\S)|\s+(\()(?=[^()]* [^()]*\)\s*$)")
_NEXT_COMMENT = re.compile(r"(?<=\s)(?:#|//)")
_FORMATTER = re.compile("fmt|format|prettier|yapf")
_DASHED = re.compile(r"(?:es|ox|style)lint")


class Directive(NamedTuple):
    start: int
    text: str
    separator: str
    """What stands before its reason, unless that is what its tool expects there."""


def directives(line: str, language: Language, goes_on: bool) -> Iterator[Directive]:
    """The directives on a line of a comment, without their reasons.

    With `goes_on` the comment has more lines, which may hold more of the last one's arguments.
    """
    for after_marker in (0, *(marker.end() for marker in _NEXT_COMMENT.finditer(line))):
        start = len(line) - len(line[after_marker:].lstrip())
        if match := _ending_by_itself(language).match(line, start):
            yield Directive(start, match[0], "")
        elif _SWITCH.match(line, start):
            if end := _SEPARATOR.search(line, start):
                text, separator = line[start : end.start()], end[1] or end[2]
                yield Directive(
                    start, text, "" if separator in _usual(text, language) else separator
                )
            elif not goes_on:
                yield Directive(start, line[start:].rstrip(), "")


def is_switch(line: str) -> bool:
    """Whether a line starts like a directive that turns a tool's rule off or on."""
    return bool(_SWITCH.match(line.lstrip()))


@cache
def _ending_by_itself(language: Language) -> re.Pattern[str]:
    """The language's directives whose tools ignore whatever follows them."""
    rules = protection.rules_of(language).rules
    return text_regex("|".join(rule.directive for rule in rules if rule.directive))


def _usual(directive: str, language: Language) -> tuple[str, ...]:
    """What may be put after the directive without undoing it. Formatters allow nothing."""
    if _FORMATTER.search(directive):
        return ()
    if _DASHED.match(directive):
        return ("--",)
    return ("--", "#") if directive.startswith("rubocop") else language.line
