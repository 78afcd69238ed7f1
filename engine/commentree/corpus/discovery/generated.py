"""Tells from a file's content that a program wrote it."""

import re

from msgspec import DecodeError, Raw, json

from commentree.corpus.discovery.exclusions import GENERATED, MINIFIED
from commentree.regexes import lazy_regex
from commentree.syntax.analysis import analyse
from commentree.syntax.decoding import Source
from commentree.syntax.languages.language import Language

_TAG = lazy_regex(
    r"(?im)(^\W*|[.:] |\b(file|is|was|automatically) )@generated\b|^\W*<auto-?generated"
)
_THIS_FILE = r"this|it|file|code|source|data|contents?|class|module|header|following|below"
_OF_SOMETHING_ELSE = lazy_regex(
    rf"""(?ix) \b(for|of|the|with|to|on|in|around|over|any|all)[ ]$
    | ^(?!.*(\b({_THIS_FILE}|these)\b|\w\.\w)) .*\w[ ](is|are|was|were|be)[ ]$"""
)
"""What stands before "generated" in a clause that is not about the file."""
_LINKS = "by|from|with|using|via|on|at|in|for|during|as|and|or|so|unless|except|because|since"
_OTHERS = r"\w+ly|here|anything|please|do|don't|(auto-?)?generated"
_NO_OTHER_THING = rf"(?! +(?!(the )?({_THIS_FILE}|{_LINKS}|{_OTHERS})\b)[a-z])"
"""The next word, if there is one, names nothing but the file: not "invoices", nor "them"."""
_GENERATED = lazy_regex(rf"(?i)(\b\w+ly |\b(auto|machine)[- ]?)?generated\b{_NO_OTHER_THING}")
_WARNING = lazy_regex(rf"(?i)\b(do\s+not|don't)\s+(edit|modify)\b{_NO_OTHER_THING}")
_CLAUSE_END = lazy_regex(r"[.;:!,]\s|\n")
_NEAR = 220
_BANNER_WORDS = (b"@generated", b"<auto", b"edit", b"modify")
_REPORT = lazy_regex(rb'\{\s*"schema": 1,\s*"verdict": "\w+",\s*"findings": \[')
_LFS_POINTER = lazy_regex(
    rb"version https://\S+/spec/v1\r?\n(ext-.*\n)*oid sha256:[0-9a-f]{64}\r?\nsize \d+\s*"
)
_HEAD_BYTES, _HEAD_LINES = 8192, 10
_MINIFIED_SIZE, _MINIFIED_LINE = 1024, 300


def is_report(data: bytes) -> bool:
    """Whether the file is an audit's own output, which is all JSON and so holds no comment."""
    try:
        return bool(_REPORT.match(data) and json.decode(data, type=Raw))
    except (ValueError, DecodeError, RecursionError):
        return False


def is_lfs_pointer(data: bytes) -> bool:
    """Whether this is what git stores in the place of a file that Git LFS keeps."""
    return bool(_LFS_POINTER.fullmatch(data))


def machine_made(data: bytes, language: Language) -> str | None:
    """The reason to leave the file out, if it has one."""
    if language.minifiable and _is_minified(data):
        return MINIFIED
    return GENERATED if _opens_with_banner(data, language) else None


def _is_minified(data: bytes) -> bool:
    return len(data) > _MINIFIED_SIZE and all(
        len(data) > _MINIFIED_LINE * (data.count(ending) + 1) for ending in (b"\n", b"\r")
    )


def _opens_with_banner(data: bytes, language: Language) -> bool:
    head = Source(data[:_HEAD_BYTES]).view
    lowered = head.lower()
    if b"generated" not in lowered:
        return False
    around = (
        lowered[max(0, m.start() - 250) : m.end() + 250] for m in re.finditer(b"generated", lowered)
    )
    if not any(word in window for window in around for word in _BANNER_WORDS):
        return False
    # A generator has the banner too, in a string or further down, so ask what is a comment.
    opening, reached = [], len(head) - len(head.lstrip())
    for comment in analyse(head, language, symbols=False).comments:
        if comment.start != reached and comment.row > _HEAD_LINES:
            break
        opening.append(comment.body)
        reached = comment.next
    return _is_banner("\n".join(opening))


def _is_banner(text: str) -> bool:
    """Whether a header says that this very file is generated, and is not to be edited."""
    return bool(_TAG.search(text)) or any(
        not _OF_SOMETHING_ELSE.search(_CLAUSE_END.split(text[: word.start()])[-1])
        and _WARNING.search(text[max(0, word.start() - _NEAR) : word.end() + _NEAR])
        for word in _GENERATED.finditer(text)
    )
