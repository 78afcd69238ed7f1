"""Finds code that is less than a statement: items, fields, chain links, decorators, JSX.

None of them parses alone. Each is known by its shape, and by standing where its kind can stand.
"""

import re

from commentree.checking.parsed import ParsedUnit
from commentree.checking.words.vocabulary import NAME
from commentree.regexes import lazy_regex

_VALUE = r"""(?:[\w.:$@&*!-]*(?:""|\(.*\)|\[.*\]|\{.*\})[\w.()]*|[\w.:$@&*!-]+)"""
_KEYED_ITEM = lazy_regex(rf"""(?:[\w.$:]+|"")(?:\??: | ?= ?| => ){_VALUE},""")
_BARE_ITEM = lazy_regex(rf"(?=.*[\"(\[{{_.]){_VALUE},")
_PARAMETER = lazy_regex(r"(?:const |final )?([\w:]+)(?:<.*>)?[ *&]+\w+,")
_CHAIN_LINK = lazy_regex(r"\??\.[A-Za-z_]\w*\(.*\)[;,?]?")
_DECORATOR = lazy_regex(r"@(?:[\w.]+\(.*\)|[A-Z][a-z]\w*|\w+[._][\w.]+)|#\[\w+(?:\(.*\))?\]")
_DECORATED = lazy_regex(
    r"@|#\[|(?:async|def|class|fun|func|fn|pub|public|private|protected|export|struct|enum)\b"
)
_FIELD = lazy_regex(r"([a-z_]\w*)\??: ([\w.]+(?:\[.*\]|<.*>)?(?: \| [\w.]+)*);?")
_ELEMENT = lazy_regex(r"(?s)<([A-Za-z][\w.]*)(?:\s.*)?(?:/>|>.*</\1>)")


def _is_item(line: str, beside: str) -> bool:
    """A parameter has to have a type that the lines beside it use, or it may be two words."""
    if _KEYED_ITEM.fullmatch(line) or _BARE_ITEM.fullmatch(line):
        return True
    parameter = _PARAMETER.fullmatch(line)
    return bool(parameter and re.search(rf"\b{re.escape(parameter[1])}[ *&<]+\w", beside))


def is_field(unit: ParsedUnit) -> bool:
    """A field stands beside another, has the file's own types, and does not describe the next."""
    field, comment = _FIELD.fullmatch(unit.body.strip()), unit.first
    if not field or not comment.owner or comment.placement != "standalone":
        return False
    above, below = unit.line_above, unit.around.line_below(comment)
    return (
        any(map(_FIELD.fullmatch, (above, below)))
        and not below.startswith(field[1])
        and unit.around.names.issuperset(NAME.findall(field[2]))
    )


def is_clause(bare: str, unit: ParsedUnit) -> bool:
    """`bare` is the comment's text with its strings emptied."""
    lines = [line.strip() for line in bare.splitlines() if line.strip()]
    if not lines:
        return False
    above, below = unit.line_above, unit.line_below
    if all(map(_CHAIN_LINK.fullmatch, lines)):
        return below.startswith((".", "?.")) or above.startswith(".") or above.endswith(")")
    if all(map(_DECORATOR.fullmatch, lines)):
        return _DECORATED.match(below) is not None
    is_in_list = above.endswith((",", "(", "[", "{"))
    goes_on = above.endswith(",") or below.endswith((",", "{")) or below.startswith(tuple(")]}"))
    return is_in_list and goes_on and all(_is_item(line, f"{above} {below}") for line in lines)


def is_element(unit: ParsedUnit) -> bool:
    """Whether a JSX comment, in its braces on a line of its own, holds an element."""
    comment = unit.first
    is_jsx = comment.placement == "inline" and not unit.around.line(comment.row).strip("{")
    return is_jsx and _ELEMENT.fullmatch(unit.body.strip()) is not None
