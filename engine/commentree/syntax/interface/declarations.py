"""What the text of a declaration tells. The code here has its comments blank."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable

from commentree.syntax.decoding import Source
from commentree.syntax.interface.model import C_FAMILY, Class, Names
from commentree.syntax.symbols.definitions import Definition

_PUNCTUATION = rb'"(?:[^"\\\n]|\\.)*"|[][(){},]'
_MARKS = {
    **dict.fromkeys(C_FAMILY - {"objc"}, re.compile(_PUNCTUATION)),
    **dict.fromkeys(("elixir", "erlang"), re.compile(_PUNCTUATION + rb"|<<|>>")),
    "java": re.compile(_PUNCTUATION + rb"|[<>]"),
}
"""For each language in which arity matters, the marks that divide a list of parameters."""
_OPENS_PARAMETERS = re.compile(rb"(?:operator\s*\(\))?[^(){};,\n]*\((?!\s*(?:void\s*)?\))")
_INCLUDE = re.compile(rb'(?m)^[ \t]*#[ \t]*(?:include|import)[ \t]*["<]([^">\n]+)')
_INNERMOST_BRACKETS = re.compile(r"<[^<>]*>|\([^()]*\)")
_SUPERTYPE = re.compile(r"(?:\bextends\b|\bimplements\b|,)\s*(?:\w+\.)*(\w+)")
_LONGEST = 4096


def arity(code: bytes, definition: Definition) -> int:
    """The number of a function's parameters, or 0 where it does not matter."""
    start, language = definition.name_start, definition.language.name
    is_called = definition.role == "function" or language == "erlang"
    if language not in _MARKS or not is_called:
        return 0
    if not (opening := _OPENS_PARAMETERS.match(code, start, definition.end)):
        return 0
    depth = count = 1
    for match in _MARKS[language].finditer(code, opening.end(), start + _LONGEST):
        mark = match[0]
        depth += (mark[:1] in b"([{<") - (mark[:1] in b")]}>")
        if not depth:
            break
        count += depth == 1 and mark == b","
    return count


def line_finder(source: Source) -> Callable[[int], int]:
    """As `Source.line_at`, for many offsets: that counts from the top of the file each time."""
    ends = [match.start() for match in re.finditer(b"\n", source.view)]
    return lambda offset: bisect_left(ends, offset) + 1 - bisect_left(source.lone_crs, offset)


def includes(code: bytes) -> Names:
    return tuple(name.decode() for name in _INCLUDE.findall(code))


def classes(code: bytes, arities: dict[Definition, int]) -> tuple[Class, ...]:
    """The types among a Java file's definitions, which are the keys of `arities`."""
    methods = defaultdict(list)
    for each, count in arities.items():
        if each.role == "function":
            methods[each.parent].append(f"{each.own_name}/{count}")
    types = (each for each in arities if each.role == "type")
    return tuple(Class(each.name, _supertypes(code, each), tuple(methods[each])) for each in types)


def _supertypes(code: bytes, definition: Definition) -> Names:
    start = definition.name_start
    header, removed = code[start : start + _LONGEST].partition(b"{")[0].decode(errors="replace"), 1
    while removed:
        header, removed = _INNERMOST_BRACKETS.subn("", header)
    return tuple(_SUPERTYPE.findall(re.split(r"\bpermits\b", header)[0]))
