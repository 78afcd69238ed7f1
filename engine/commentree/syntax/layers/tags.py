"""A template's tags: the stretches that its engine reads, and does not print as they stand."""

import re
from collections.abc import Callable
from functools import cache
from importlib import import_module

from msgspec import Struct

from commentree.regexes import compiled
from commentree.syntax.languages.template_tables import TagKind, Template
from commentree.syntax.spans import Span

_STRING = r"""(?>"(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+')"""
_NESTING = 6


def _nested(opener: str, closer: str) -> str:
    pattern = "(?!)"
    for _ in range(_NESTING):
        pattern = rf"\{opener}(?:STRING|{pattern}|[^{opener}{closer}])*+\{closer}"
    return pattern


def _expanded(pattern: str) -> str:
    """A rule's regex, in which three words stand for what every engine has."""
    pattern = pattern.replace("BRACES", _nested("{", "}")).replace("PARENTHESES", _nested("(", ")"))
    return pattern.replace("STRING", _STRING)


class Tag(Struct, frozen=True, gc=False):
    start: int
    end: int
    kind: TagKind
    code: Span | None = None
    """The part that is written in the template's `code` language."""


@cache
def tag_finder(template: Template) -> Callable[[bytes], list[Tag]]:
    if template.module:
        module, _, function = template.module.partition(":")
        find: Callable[[bytes], list[Tag]] = getattr(
            import_module(f"commentree.syntax.{module}"), function
        )
        return find
    return _DeclaredTags(template).find


class _DeclaredTags:
    def __init__(self, template: Template) -> None:
        self._kinds = {f"_{index}": rule.kind for index, rule in enumerate(template.tags)}
        alternatives = (
            f"(?:{_expanded(rule.match).replace('<code>', f'<code_{i}>')})(?P<_{i}>)"
            for i, rule in enumerate(template.tags)
        )
        self._regex = compiled("|".join(alternatives).encode(), re.DOTALL | re.VERBOSE)

    def find(self, view: bytes) -> list[Tag]:
        tags = []
        for match in self._regex.finditer(view):
            if (kind := self._kinds[match.lastgroup or ""]) != "text":
                group = f"code{match.lastgroup}"
                code = match.span(group) if group in self._regex.groupindex else None
                tags.append(Tag(*match.span(), kind, code))
        return tags
