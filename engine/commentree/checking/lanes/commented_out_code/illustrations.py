"""Tells code that illustrates the live code beside it from code that was switched off.

An illustration shows the syntax that a branch handles, the condition under which it runs, or
another way to write the next line. Switched-off code is made of its file's own names.
"""

from commentree.checking.parsed import ParsedUnit
from commentree.checking.words.vocabulary import NAME, keywords
from commentree.english import word_list
from commentree.regexes import lazy_regex

_MADE_UP = word_list("made-up-names")
_BRANCH = lazy_regex(r"(?:\} *)?(?:if|elif|elsif|else|case|default|when)\b|\S+ *=>|[\w\"]+: ")
_OTHERWISE = lazy_regex(r"(?:\} *)?(?:else|default)\W*")
_QUESTION = lazy_regex(r"(?:[\w.]+\.)?(?:is|has|Is|Has)\w*\(.*\)")
_ELLIPSIS = lazy_regex(r"\.\.\.(?![\w\[({])(?<![\w)\]]\.\.\.)|…")
_DEBUGGING = lazy_regex(
    r"(?i)\s*(?:[\w.:]*(?:print|log|debug|dump|trace|dbg)[\w.!]*\s*\(|p?p |puts |echo |std::c\w+ <<"
    r"|debugger|breakpoint\(|import i?pdb|binding\.pry)"
)
_SETTINGS = lazy_regex(r"[\w.]+ = ")
"""In a block at the head of a file, these are for some tool."""
_TARGET = lazy_regex(r"(\w+)(?:\[\w+\])? *[-+*^|&]?=(?!=)")
_DECLARATION = lazy_regex(r"(\w+) [\w *]+;")


def is_debugging(bare: str) -> bool:
    return _DEBUGGING.match(bare) is not None


def _names(bare: str, unit: ParsedUnit) -> set[str]:
    return set(NAME.findall(bare)) - keywords(unit.language)


def uses_own_names(bare: str, unit: ParsedUnit) -> bool:
    """Whether the file's code has one of the text's names that is longer than a symbol."""
    return any(len(name) > 2 and name in unit.around.names for name in _names(bare, unit))


def is_beside_branch(unit: ParsedUnit) -> bool:
    beside = unit.line_above, unit.line_below
    return any(map(_BRANCH.match, beside))


def _labels_branch(bare: str, unit: ParsedUnit) -> bool:
    if _OTHERWISE.fullmatch(unit.line_above) and _QUESTION.fullmatch(bare):
        return True
    names = _names(bare, unit)
    samples = (names & _MADE_UP) - unit.around.names
    made_up = samples | {name for name in names if len(name) == 1}
    nearby = NAME.findall(" ".join(unit.around.lines_near(unit.first)))
    if made_up & _MADE_UP or (len(made_up) > 1 and len(made_up.difference(nearby)) > 1):
        return not uses_own_names(" ".join(names - made_up), unit)
    is_unfinished = "\n" not in bare and not bare.endswith(";")
    is_foreign = not uses_own_names(bare, unit) and made_up.isdisjoint(nearby)
    return is_unfinished and is_foreign and len(names) > 1


def illustrates(bare: str, unit: ParsedUnit) -> bool:
    """`bare` is the text of a comment that parses as code, with its strings emptied."""
    comment = unit.first
    if comment.placement != "standalone":
        declared = _DECLARATION.fullmatch(bare)
        return not (declared and unit.around.line(comment.row).startswith(f"{declared[1]} "))
    is_sketch = "\n" not in bare and _ELLIPSIS.search(bare)
    if is_sketch or bare.removesuffix(";") in keywords(unit.language):
        return True
    if is_debugging(bare):
        return False
    if unit.is_in_function and bare.startswith("export "):
        return True
    is_header = comment.marker.kind == "block" and not unit.line_above
    if is_header and _SETTINGS.match(bare):
        return True
    if comment.documents and bare.startswith("return ") and "\n" not in bare:
        return True
    words = set(NAME.findall(bare))
    has_syntax = not words.isdisjoint(keywords(unit.language))
    if has_syntax and "foo" in words and "foo" not in unit.around.names:
        return True
    return is_beside_branch(unit) and _labels_branch(bare, unit)


def may_explain(bare: str, unit: ParsedUnit) -> bool:
    """Whether the code could be a sketch of what the statement directly below it does."""
    below = unit.around.line(unit.last.end_row + 1)
    if not below or below.startswith(("}", ")")):
        return False
    # In `x = a >> 32;` over `vec x = shift(a);` the comment gives the plain form of the same step.
    target = _TARGET.match(bare)
    if target and not below.startswith(target[0]) and target[1] in _TARGET.findall(below):
        return True
    is_older_version = NAME.findall(bare)[:2] == NAME.findall(below)[:2]
    return "\n" not in bare and not is_older_version and is_beside_branch(unit)
