"""The default that a text states, the literal that code assigns, and whether they differ."""

import re
from collections.abc import Iterator

from commentree.checking.lanes.stale_value import amounts
from commentree.regexes import lazy_regex

_WORDS = r"(?i:true|false|none|null|nil|nullptr|undefined)\b"
_STRING = r"""'[^'\\\n]*'|"[^"\\\n]*\""""
IN_CODE = (
    rf"(?:{_WORDS}|{_STRING}|{amounts.IN_CODE}"
    rf"|(?:\w+(?:::|\.))+(?:from_|From|of)\w+\({amounts.IN_CODE}\))"
)
_STATED = lazy_regex(
    rf"""(?x) (?i: @default(?:value)?\s+ | \(default\s+ | ,\s default\s+
        | \bdefault(?:s|ed)? (?:\s+value)? (?: \s+to\s+ | \s+is:?\s+ | \s*[:=]\s* ) )
    (?: (?::\w+:)?[`*]+ | \{{@code\s | <c(?:ode)?> | <see\ langword=" )?
    (?P<value> {_WORDS} | (?-x:{_STRING}) | (?-x:{amounts.IN_PROSE}) )
    (?: [`*}}]+ | </c(?:ode)?> | "\ ?/> )?
    (?= \s*\Z | [.)\]](?!\w) | </ | [ \t]*\n\s*[A-Z@\n] )"""
)
_OF_SOMETHING_ELSE = lazy_regex(
    r"(?i)\b(?:otherwise|but|whose|its|their|which|each|was|previously|else)\b[^.\n]*\Z|'s \Z"
)
_TRUTHS = {"true", "false"}
_NOTHING = {"none", "null", "nil", "nullptr", "undefined"}
_UNSET = {*_NOTHING, "-1", "0", "0.0", "''", '""'}
"""Values with which code often says that the real default is worked out later."""


def stated_defaults(text: str) -> Iterator[str]:
    """Each literal that a text gives as the default, with no condition after it."""
    for match in _STATED.finditer(text):
        if not _OF_SOMETHING_ELSE.search(text, max(0, match.start() - 80), match.start()):
            yield match["value"]


def contradicts(stated: str, coded: str) -> bool:
    """Whether the two literals are of one kind, and cannot be the same value."""
    said, has = stated.lower(), coded.lower()
    if has in _UNSET:
        return False
    if said in _NOTHING:
        return has != "false"
    if said in _TRUTHS or has in _TRUTHS:
        return {said, has} == _TRUTHS
    if said[0] in "'\"" or has[0] in "'\"":
        return said[0] in "'\"" and has[0] in "'\"" and said[1:-1].strip() != has[1:-1].strip()
    prose, code = amounts.in_prose(stated), amounts.in_code(coded)
    if len(prose) != 1 or len(code) != 1 or re.match(r"0\d", coded):
        return False
    return not prose[0].could_be(code[0])
