"""Compares the names in a definition's documentation with those that it declares."""

import re
from collections.abc import Iterator

from commentree.checking.detector import Detector, Mark
from commentree.checking.lanes.signature_mismatch import members, opening_names
from commentree.checking.parsed import ParsedFile, ParsedUnit
from commentree.checking.words import signatures
from commentree.checking.words.signatures import Signature
from commentree.checking.words.vocabulary import NAME, keywords
from commentree.english import word_list
from commentree.regexes import compiled, lazy_regex
from commentree.syntax.languages.language import Language
from commentree.syntax.symbols.definitions import Definition

_DESCRIBES_SOMETHING_ELSE = lazy_regex(
    r"[@\\](?:callback|typedef|event|overload|name|fn|def|function|func|method|type|var)\b"
)
_READS_ANY_ARGUMENT = lazy_regex(rb"\barguments(?:\[|\.length|\s*[,)])|\bfunc_get_args\b")
_KEY_OF_OPTIONS = lazy_regex(rb"""\b(?:opts|options|params|args)(?:\.get\(|\.|\[)["']?(\w+)""")
_INNER_FUNCTION = lazy_regex(rb"\n[ \t]+def \w+\(([^)]*)")
"""A factory's documentation may list the parameters of the function that it returns."""
_TYPES = word_list("type-words")
_OPENS_DESCRIPTION = word_list("description-openers")
_FIELD = lazy_regex(r"(?m)^[ \t]+(\w+)(?:: .*)? = ")
"""Some authors list a type's fields among its parameters."""


def _signatures(file: ParsedFile, owner: Definition) -> list[Signature | None]:
    view = file.analysis.source.view
    return [signatures.declared(view, owner, at) for at in signatures.name_starts(view, owner)]


def _is_no_name(word: str, unit: ParsedUnit, signature: Signature) -> bool:
    """After a tag, people also go straight on with a type or a description."""
    tagged = re.search(rf"[@\\]param\b.{{0,200}}?\s+{re.escape(word)}[ \t]+(\w+)( *\n)?", unit.body)
    if tagged is None or signature.has(word.lower()):
        return False
    if word.istitle() or word in _OPENS_DESCRIPTION or tagged[1] in ("that", "which"):
        return True
    return signature.has(tagged[1]) and bool(tagged[2] or word in _TYPES | keywords(unit.language))


def _lacking(file: ParsedFile, unit: ParsedUnit, owner: Definition) -> list[str]:
    names = signatures.documented(unit.body, owner.own_name, unit.language)
    if not names or _DESCRIBES_SOMETHING_ELSE.search(unit.body):
        return []
    found = _signatures(file, owner)
    if not found:
        return members.lacking_parameters(file, unit, owner, names)
    for signature in found:
        if signature is None or signature.is_open or signature.is_mangled:
            return []
        names = [n for n in names if not (signature.has(n) or _is_no_name(n, unit, signature))]
    view = file.analysis.source.view
    code = view[max(owner.start, unit.last.end) : owner.end]
    if not names or _READS_ANY_ARGUMENT.search(code):
        return []
    if _is_attribute(view, owner) or b"@%s.setter" % owner.own_name.encode() in view:
        return []
    others = [key.decode() for key in _KEY_OF_OPTIONS.findall(code)]
    if owner.role == "function":
        inner = _INNER_FUNCTION.findall(code) if "eturn" in unit.body else []
        others += _overloads(view, owner) + NAME.findall(b" ".join(inner).decode())
    else:
        header = view[owner.head : owner.end].partition(b"\n")[0]
        others += _FIELD.findall(code.decode()) + NAME.findall(header.decode())
    return [name for name in names if name not in others]


def _is_attribute(view: bytes, owner: Definition) -> bool:
    """A grammar takes a macro such as `REQUIRES(lock)` before a prototype for the function."""
    is_macro = owner.own_name.isupper() and "_" in owner.name
    return is_macro and b"define" not in view[owner.start : owner.name_start]


def _overloads(view: bytes, owner: Definition) -> list[str]:
    """The names in the overloads right below, which one comment often serves too."""
    again = rb"[\s;]*[^\n(){}/#]*\b%s\s*[(<]" % re.escape(owner.own_name.encode())
    below = view[owner.end : owner.end + 1000]
    return NAME.findall(below.decode(errors="ignore")) if compiled(again).match(below) else []


def _examine(file: ParsedFile, units: list[ParsedUnit]) -> Iterator[Mark]:
    for unit in units:
        owner = unit.first.owner
        if owner is None or not unit.is_prose:
            continue
        if names := opening_names.mismatch(file, unit, owner):
            own, other = names
            message = f"The comment on `{own}` opens with another name, `{other}`."
            yield Mark(unit.index, f"opens with {other}", message, {"word": other}, "heuristic")
        if not unit.first.documents or owner.role not in ("function", "type"):
            continue
        short = owner.own_name
        fields = members.lacking_fields(file, unit, owner)
        for name in fields:
            message = f"`{name}` is documented, but `{short}` has no such field."
            yield Mark(unit.index, f"no field {name}", message, {"word": name})
        if unit.language.doc_lists_parameters and not fields:
            for name in _lacking(file, unit, owner):
                message = f"`{name}` is documented, but `{short}` has no such parameter."
                yield Mark(unit.index, f"no parameter {name}", message, {"word": name})


def _knows(language: Language) -> bool:
    return language.doc_opens_with_name or language.doc_lists_parameters


DETECTOR = Detector(_examine, knows=_knows)
