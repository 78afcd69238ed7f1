"""Comments that by convention open with their definition's name, but open with another."""

import re

from commentree.checking.parsed import ParsedFile, ParsedUnit
from commentree.checking.words.vocabulary import NAME, is_code_shaped
from commentree.english import word_list
from commentree.regexes import compiled, lazy_regex
from commentree.syntax.symbols.definitions import Definition

_OPENING = lazy_regex(r"\s*(\w+) ([a-z]+)\b")
_KERNEL_TITLE = lazy_regex(r"\s*(?:struct |enum )?([a-z]\w*_\w+)(?:\(\))? +- ")
_VERB = lazy_regex(r"[a-z]+s|will|can|should|may|must")
_GO_FIELD = lazy_regex(rb"(\w+)[ \t]+[\w*\[<]")
_TEST = lazy_regex(r"Test|Benchmark|Example|Fuzz")
_VERSION = lazy_regex(r"[vV]\d+")
_PRONOUNS = word_list("sentence-subjects")
_VERBS = word_list("function-verbs")
_DESCRIBES = _VERBS | word_list("declaration-verbs")
_ALIKE = 0.7


def _is_alike(name: str, own: str) -> bool:
    from difflib import SequenceMatcher

    one, other = name.lower(), own.lower()
    return one in other or other in one or SequenceMatcher(None, one, other).ratio() >= _ALIKE


def _reads_as_name(name: str, verb: str) -> bool:
    """Whether the first word is a name, as in `Fetch returns` but not in `This returns`."""
    echoes = verb.startswith(name.lower()[:-1]) and len(name) > 3
    is_adverb = name.endswith("ly") and not echoes
    return name.istitle() and name not in _PRONOUNS and not is_adverb and (verb in _VERBS or echoes)


def _is_other_function(file: ParsedFile, name: str, verb: str, own: str) -> bool:
    if _TEST.match(own) and not _TEST.match(name):
        return False
    if not _VERB.fullmatch(verb):
        is_unknown = name.encode() not in file.vocabulary
        return is_code_shaped(name) and _is_alike(name, own) and is_unknown
    view = file.analysis.source.view
    defined = compiled(rb"(?m)^\w+ (?:\([^()]*\) )?%s[(\[]" % name.encode()).search(view)
    return bool(defined) or is_code_shaped(name) or _reads_as_name(name, verb)


def _is_other_declaration(file: ParsedFile, name: str, verb: str, own: str) -> bool:
    """Whether the comment on a type, value or field names another, and is no group's heading."""
    if verb not in _DESCRIBES and not (_VERB.fullmatch(verb) and is_code_shaped(name)):
        return False
    if name in _PRONOUNS or not (is_code_shaped(name) or name.istitle()):
        return False
    if name.encode() not in file.vocabulary:
        return is_code_shaped(name) and _is_alike(name, own)
    opens = compiled(
        rb"// %s %s\b.*\n(?:\s*//.*\n)*\s*(?:\w+ )?%s\b"
        % (name.encode(), verb.encode(), name.encode())
    )
    is_copy = opens.search(file.analysis.source.view) is not None
    return is_copy and (is_code_shaped(name) or _is_alike(name, own))


def _in_go(file: ParsedFile, unit: ParsedUnit, owner: Definition) -> tuple[str, str] | None:
    view, first, start = file.analysis.source.view, unit.first, unit.last.next
    opening, own = _OPENING.match(unit.body), owner.own_name
    if opening is None:
        return None
    if not first.documents:
        field = _GO_FIELD.match(view, start)
        is_above = view.count(b"\n", unit.last.end, start) == 1
        if owner.role != "type" or first.placement != "standalone" or not (field and is_above):
            return None
        own = field[1].decode()
    name, verb = opening[1], opening[2]
    if own in (name, "_") or _VERSION.fullmatch(name):
        return None
    if re.search(rf"(?m)^[ \t]*{re.escape(own)}\b", unit.body):
        return None
    if name.lower() == own.lower():
        # A sentence may start with a capital, unless that makes it another name of Go's.
        is_name = verb in _DESCRIBES or (is_code_shaped(name) and _VERB.fullmatch(verb))
        return (own, name) if is_name else None
    if name in NAME.findall(view[start : start + 400].partition(b"\n")[0].decode(errors="ignore")):
        return None
    is_function = first.documents and owner.role == "function"
    differs = _is_other_function if is_function else _is_other_declaration
    return (own, name) if differs(file, name, verb, own) else None


def _in_kernel_doc(file: ParsedFile, unit: ParsedUnit, owner: Definition) -> tuple[str, str] | None:
    title, own = _KERNEL_TITLE.match(unit.body), owner.own_name
    if title is None or not unit.first.documents or unit.first.marker.kind != "doc":
        return None
    name = title[1]
    is_wrapper = name.strip("_") == own.strip("_") or name.encode() in file.vocabulary
    return (own, name) if own.islower() and _is_alike(name, own) and not is_wrapper else None


def mismatch(file: ParsedFile, unit: ParsedUnit, owner: Definition) -> tuple[str, str] | None:
    """The name of what a comment is on, and the other name with which it opens."""
    read = _in_go if unit.language.doc_opens_with_name else _in_kernel_doc
    return read(file, unit, owner)
