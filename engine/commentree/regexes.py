"""Regexes that match the same on every Python, and that cost nothing until they are used.

CPython long misread a possessive repeat of a group, such as `(?:a|b(?!c))*+`. So a pattern that
may hold one, as any from a data file or a user may, is compiled here and not by `re` itself.
"""

import re
import sys
from collections.abc import Iterator
from functools import lru_cache
from typing import Any, AnyStr, cast

_OVERRUNS = sys.version_info < (3, 11, 5)
"""The repeat ends where its last, failed round stopped (CPython's gh-100061 and gh-106052)."""
_LOSES_CAPTURES = sys.version_info < (3, 13, 1)
"""A capture inside the repeat gets a wrong span, or raises SystemError (gh-101955)."""

if _LOSES_CAPTURES:
    # These are private, but the faulty releases no longer change.
    from re import _compiler, _parser  # type: ignore[attr-defined]


def compiled(pattern: AnyStr, flags: int = 0) -> re.Pattern[AnyStr]:
    """As `re.compile`, but right on every Python. Do not pickle the result."""
    return _compile(pattern, flags)


def lazy_regex(pattern: AnyStr, flags: int = 0) -> re.Pattern[AnyStr]:
    """As `compiled`, but on first use, since an agent's hook waits for every import.

    Call the result's own methods: the functions of `re` do not take it.
    """
    return cast(re.Pattern[AnyStr], _LazyPattern(pattern, flags))


class _LazyPattern:
    def __init__(self, pattern: str | bytes, flags: int) -> None:
        self.pattern, self._flags = pattern, flags

    def __getattr__(self, name: str) -> Any:
        """Python asks only for what the instance lacks, so each method is looked up once."""
        value = getattr(_compile(self.pattern, self._flags), name)
        setattr(self, name, value)
        return value


@lru_cache(maxsize=4096)
def _compile(pattern: str | bytes, flags: int) -> re.Pattern[Any]:
    if not _LOSES_CAPTURES:
        return re.compile(pattern, flags)
    tree = _parser.parse(pattern, int(flags))
    if any(possessive in repr(pattern) for possessive in ("*+", "++", "?+", "}+")):
        _mend(tree)
    state, code = tree.state, _compiler._code(tree, int(flags))
    names = {number: name for name, number in state.groupdict.items()}
    groups = state.groups - 1, state.groupdict, tuple(map(names.get, range(state.groups)))
    return cast(re.Pattern[Any], _compiler._sre.compile(pattern, state.flags, code, *groups))


def _mend(tree: Any) -> bool:
    """Respell each misread repeat in a parsed pattern, and say whether the pattern captures.

    `X*+` becomes `(?>X)*+`, as a failed atomic group goes back to its start. If `X` captures, it
    becomes `(?>(?>X)*)`, which is slower.
    """

    def atomic(items: list[Any]) -> Any:
        return _parser.ATOMIC_GROUP, _parser.SubPattern(tree.state, items)

    any_captures = False
    for index, (operator, operand) in enumerate(tree.data):
        if not isinstance(operand, (tuple, _parser.SubPattern)):
            continue
        captures = sum(_mend(branch) for branch in _subtrees(operand)) > 0
        if operator is _parser.POSSESSIVE_REPEAT and (captures or _OVERRUNS):
            least, most, body = operand
            repeat = least, most, _parser.SubPattern(tree.state, [atomic(body.data)])
            if captures:
                tree.data[index] = atomic([(_parser.MAX_REPEAT, repeat)])
            elif not _compiler._simple(body):  # A repeat of one character is matched rightly.
                tree.data[index] = operator, repeat
        any_captures |= captures or (operator is _parser.SUBPATTERN and operand[0] is not None)
    return any_captures


def _subtrees(operand: Any) -> Iterator[Any]:
    if isinstance(operand, _parser.SubPattern):
        yield operand
    elif isinstance(operand, (tuple, list)):
        for part in operand:
            yield from _subtrees(part)
