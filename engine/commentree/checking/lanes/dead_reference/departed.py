"""Names that a change took out of a comment's own code, though they may live on elsewhere."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from commentree.checking.detector import Notes
from commentree.checking.edited import EditedFile, edited_files
from commentree.checking.lanes.dead_reference.notes import Defined
from commentree.checking.words.mentions import mentions, words_in
from commentree.english import word_list
from commentree.regexes import lazy_regex
from commentree.unit.attachment import Attachment
from commentree.unit.model import Unit

_HAS_A_SIGIL = lazy_regex(r"(?<![\w-])(?:--|\$|(?<=\w )@)([a-z]\w{2,})(?![\w-])")
_QUOTED = lazy_regex(r"""(?<![\w*+])(['*+`]|<tt>)([a-z]\w+)(?:\1|</tt>)(?![\w*+])""")
_CALLED_A_PARAMETER = lazy_regex(
    r"""(?mx) \b([a-z]\w+)["']?\ (?:argument|parameter|param|arg|flag)\b
    | \b(?:[Ii]f|[Ww]hen|[Uu]nless|argument|parameter)\ ([a-z]\w+)\ (?:is|!?==?)\s
    | \b(?:given|specified|provided|supplied|passed)\ ([a-z]\w+)\b
    | (?<![\w\]])["|<\[]([a-z]\w+)["|>\]](?![\w(]) | <code>([a-z]\w+)</code>"""
)
_OPENING = lazy_regex(r"//\s*(\w+) (?:is|are|[a-z]+s|will|can|must|should)\b")
_TAKES_ANYTHING = lazy_regex(r"[(,]\s*\*\*?\w|\.\.\.")
_BRACKET = lazy_regex(r"[()\[\]{\n]")
_DECORATOR = lazy_regex(r"(?:\s*(?:@[\w.]+(?:\(.*\))?|#?\[.*\])\n)*")


class Loss(NamedTuple):
    """A comment has words that left its code, or that its file defined and has no more."""

    file: EditedFile
    unit: Unit
    words: set[str]
    old: str
    new: str
    """Its code before and after the change."""


def _text(lines: list[str], code: Attachment) -> str:
    return "\n".join(lines[max(code.start_line - 1, 0) : code.end_line])


def _words(text: str) -> set[bytes]:
    return words_in(text.replace("$", " ").encode(errors="replace"))


def _defined(notes: Notes, file: EditedFile) -> set[bytes]:
    """What the file defined before the change, but for its local variables."""
    found = notes.earlier().files.get(file.before.path)
    known = (
        pair for each in (found.of_type(Defined) if found else ()) for pair in each.names.items()
    )
    return {name.encode() for name, is_local in known if not is_local}


def losses(notes: Notes) -> list[Loss]:
    """The comments that are worth a closer look. Most changes have none."""
    found = []
    for file in edited_files(notes):
        taken_out = _words(" ".join(set(file.old).difference(file.new)))
        gone = taken_out & _defined(notes, file)
        gone = gone and gone - _words(" ".join(file.new))
        for unit in file.prose if taken_out else ():
            shared = taken_out & _words(unit.text)
            if not shared or (earlier := file.earlier(unit)) is None:
                continue
            was, code = file.before.code_of(earlier), file.after.code_of(unit)
            if was.digest == code.digest and shared.isdisjoint(gone):
                continue
            old, new = _text(file.old, was), _text(file.new, code)
            if lost := shared & ((_words(old) - _words(new)) | gone):
                words = {word.decode(errors="replace") for word in lost}
                found.append(Loss(file, unit, words, old, new))
    return found


def _signature(code: str) -> str:
    """The start of a declaration, up to its body."""
    decorators, depth = _DECORATOR.match(code), 0
    start = decorators.end() if decorators else 0
    for match in _BRACKET.finditer(code, start):
        depth += (match[0] in "([") - (match[0] in ")]")
        if depth <= 0 and match[0] in "{\n":
            return code[start : match.start()]
    return code[start:]


def _has(text: str, name: str) -> bool:
    return name.encode(errors="replace") in _words(text)


def _lines_with(text: str, name: str) -> set[str]:
    return {line.strip() for line in text.split("\n") if _has(line, name)}


def _left_the_file(notes: Notes, loss: Loss, name: str) -> bool:
    """Lines that only moved to another file still do what they did, and so do not count."""
    run, pairing = notes.run, notes.run.pairing
    if _has("\n".join(loss.file.new), name):
        return False
    lines = {re.sub(r"\s", "", line) for line in _lines_with(loss.old, name)}
    if not lines:
        return _left_for_good(notes, name)
    return not any(
        lines <= set(run.code(file).lines)
        and not (path in pairing.earlier and lines <= set(run.code(pairing.earlier[path]).lines))
        for path, file in pairing.later.items()
    )


def _left_for_good(notes: Notes, name: str) -> bool:
    """Whether no file gained the name. A comment may well point to where other code went."""
    run, earlier = notes.run, notes.run.pairing.earlier
    word = name.encode(errors="replace")
    return not any(
        run.code(file).text.count(word)
        > (run.code(earlier[path]).text.count(word) if path in earlier else 0)
        for path, file in run.pairing.later.items()
    )


def names(notes: Notes, loss: Loss) -> Iterator[tuple[str, str]]:
    """Each lost word that the comment writes as code, and what it left: the signature or the file.

    A word that is only quoted or stressed may be English, so it must have been in the signature.
    """
    text, file = loss.unit.text, loss.file
    as_code = [each.text for each in mentions(text) if each.form == "name"]
    as_code += _HAS_A_SIGIL.findall(text)
    quoted = [word for _, word in _QUOTED.findall(text)]
    quoted += map("".join, _CALLED_A_PARAMETER.findall(text))
    if loss.unit.language == "go" and (opening := _OPENING.match(text)):
        quoted.append(opening[1])
    signature = _signature(loss.old) if file.prose[loss.unit].is_on_declaration else ""
    wanted = loss.words - word_list("built-in-names") - word_list("grammar-words")
    for name in filter(wanted.__contains__, dict.fromkeys([*as_code, *quoted])):
        was_said = all(file.said_before(loss.unit, line) for line in _lines_with(text, name))
        if not was_said or _has(loss.new, f"_{name}"):
            continue
        if _has(signature, name):
            if not _TAKES_ANYTHING.search(_signature(loss.new)):
                yield name, "signature"
        elif name in as_code and _left_the_file(notes, loss, name):
            yield name, "file"
