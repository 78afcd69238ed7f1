"""The parameters and fields that a type's documentation lists, and that its code lacks."""

from commentree.checking.parsed import ParsedFile, ParsedUnit
from commentree.checking.words.vocabulary import NAME
from commentree.english import word_list
from commentree.regexes import lazy_regex
from commentree.syntax.symbols.definitions import Definition

_CLASS = lazy_regex(rb"\b(?:class|record|interface)\b")
_INHERITS = lazy_regex(rb"\s*(?:<.*>|\[.*\])?\s*(?:extends\b|:[ \t]*\w|< [A-Z:])")
_STRUCT = lazy_regex(rb"\b(?:struct|union)\b[^;(]*\{")
_BORROWS_FIELDS = lazy_regex(rb"(?m)^\s*(?:\*?[\w.]+(?:\(.*\))?;?|struct \w+;)[ \t]*(?:$|/[/*])")
"""A macro, or an embedded type."""
_KERNEL_TITLE = lazy_regex(r"\s*(?:struct|union) (\w+)\b")
_KERNEL_FIELD = lazy_regex(r"(?m)^[ \t]?@(\w+) ?:")
_LISTED_FIELD = lazy_regex(r"(?m)^[ \t]*(?:[-*] )?(\w+)(?::| -) ")
_LABELS = word_list("list-labels")
_FEWEST_LISTED = 3


def _words(file: ParsedFile, unit: ParsedUnit, owner: Definition) -> set[str]:
    text = file.definition_of(unit, owner).decode()
    return {word.strip("_").lower() for word in NAME.findall(text)}


def lacking_parameters(
    file: ParsedFile, unit: ParsedUnit, owner: Definition, names: list[str]
) -> list[str]:
    """The names that are nowhere in the code of a class that has no constructor."""
    view, own = file.analysis.source.view, owner.own_name
    if not _CLASS.search(view, owner.start, owner.name_start):
        return []
    words = _words(file, unit, owner)
    # A subclass may take its parent's arguments.
    end = owner.name_start + len(own.encode())
    inherits = _INHERITS.match(view, end) or (
        owner.language.indented and view[end : end + 1] != b":"
    )
    return [
        name
        for name in names
        if name.strip("$_").lower() not in words
        if f"@param <{name}>" in unit.body or not (inherits or name.istitle())
    ]


def lacking_fields(file: ParsedFile, unit: ParsedUnit, owner: Definition) -> list[str]:
    """The names in kernel-doc, or in a list that is mostly of fields, that a struct lacks."""
    view, body = file.analysis.source.view, unit.body
    if owner.role != "type" or not (opening := _STRUCT.search(view, owner.start, owner.end)):
        return []
    if b"\n" in view[owner.start : opening.start()]:
        return []
    title = _KERNEL_TITLE.match(body)
    is_kernel_doc = bool(title and title[1] == owner.own_name)
    listed = (_KERNEL_FIELD if is_kernel_doc else _LISTED_FIELD).findall(body)
    if not listed or _BORROWS_FIELDS.search(view, opening.end(), owner.end):
        return []
    words = _words(file, unit, owner)
    lacking = [name for name in dict.fromkeys(listed) if name.strip("_").lower() not in words]
    present = [name for name in listed if name not in lacking]
    if not is_kernel_doc:
        if len(present) < max(_FEWEST_LISTED, 2 * len(lacking)):
            return []
        lacking = [name for name in lacking if name[0].isupper() == present[0][0].isupper()]
    return [name for name in lacking if name.lower() not in _LABELS]
