"""The names and paths that a comment mentions, and those that code contains."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Literal, NamedTuple

from commentree.regexes import compiled, lazy_regex
from commentree.syntax.decoding import Source
from commentree.syntax.languages import detection

Form = Literal["name", "path", "word"]
"""A `word` is an ordinary word that its sentence treats as a name."""

_PARTING = bytes(range(128)).translate(
    None, b"_$.-0123456789" + bytes([*range(65, 91), *range(97, 123)])
)
_TO_CHUNKS = bytes.maketrans(_PARTING, b" " * len(_PARTING))
_TO_WORDS = bytes.maketrans(_PARTING + b".-", b" " * (len(_PARTING) + 2))

_PLAIN = lazy_regex(r"[(\"']?[A-Za-z]?[a-z'-]*[)\"',.;:?!]*")
# A link, an e-mail address, a manual page such as `open(2)`, or the `file.c,v` of CVS.
_ADDRESS = lazy_regex(r"://|^\W*www\.|\w@\w|\w[(\[][2-8][)\]]\W*$|,v$")
_PATH = lazy_regex(
    r"(?<![\w./\\~$%}>*@-])(?:\.{0,2}/)*"
    r"((?:[\w.-]+/)+(?:[\w.-]*\w)?|\w[\w.-]*\.[a-z][a-z0-9+]{0,9})(?![\w(/*<{-]|\.\w)"
)
_NAME = lazy_regex(r"(?<![\w$%\\-])[^\W\d][\w$]*(?![\w$]|-\w)")
_SPELLED_AS_CODE = lazy_regex(r"[^\W_]_+[^\W_]|^_+\w|[a-z\d][A-Z]|[A-Z]{2}[a-z]{2}")
_CALL = lazy_regex(r"\((?!e?s\)|ies\))")
_LINK = lazy_regex(r"(?:@(?:link|linkplain|code|see)|\\ref)\s+|cref=\"")
_OWN_ROOTS = ("self", "this", "cls", "crate", "super")
# Each opens with a literal, which makes the search several times as fast.
_WORD_AS_NAME = (
    re.compile(r" (?<=[a-z] )([A-Z][a-z]{2,})\b(?! [A-Z]|[-/.]\w)"),
    re.compile(r"\.(?<=[a-z]\.)([A-Za-z]{3,})\b(?![.(/-]\w)"),
    re.compile(r"(--(?<![\w-]--)[a-z][a-z\d-]+[a-z\d])(?![\w-])"),
    re.compile(r"\$(?<![\w$]\$)([a-z]\w*[A-Z_]\w+)"),
    re.compile(r"\b([a-z]\w*_[a-z\d]+_)\b(?![*{<])"),
    re.compile(r"he(?<=\b[Tt]he)\s+([a-z]{3,})\s+(?:function|method|helper)\b"),
    *(
        compiled(
            rf"{cue}\s+([a-z]{{3,}})"
            r"(?=[.,;)]?\s*\Z|[.,;)]\s|\s+(?:after|before|first|for|instead|to|when|with)\b)"
        )
        for cue in (r"ee(?<=\b[Ss]ee)", r"all(?<=\b[Cc]all)(?:s|ing|ed by)?")
    ),
)


class Mention(NamedTuple):
    text: str
    form: Form


def searchable(data: bytes) -> bytes:
    """UTF-16 and UTF-32 hide their words from a search for bytes."""
    return Source(data).view if b"\0" in data[:4] else data


def words_in(data: bytes) -> set[bytes]:
    return set(data.translate(_TO_WORDS).split())


def vocabulary(code: bytes) -> set[bytes]:
    """The words of code, and its possible file names: words joined by dots and hyphens."""
    chunks = set(code.translate(_TO_CHUNKS).split())
    return chunks | words_in(b" ".join(chunks))


def package_of(name: str, body: str, code: bytes, known: set[bytes]) -> str | None:
    """The package that qualifies each mention of a name, as `os` does in `os.path.join`."""
    if f".{name}" not in body and f"::{name}" not in body:
        return None
    chains = re.findall(rf"((?:\b\w+(?:\.|::))*)\b{re.escape(name)}\b", body)
    root = re.split(r"\.|::", chains[0])[0] if chains and all(chains) else ""
    if not root.islower() or root in _OWN_ROOTS:
        return None
    word = re.escape(root.encode())
    imported = rb'(?m)^\s*(?:(?:import|from|use)\b.*\b%s\b|(?:\w+ )?"(?:\S*/)?%s"\s*$)' % (
        word,
        word,
    )
    is_long = chains[0].count(".") > 1 and root.encode() not in known
    return root if is_long or "::" in chains[0] or compiled(imported).search(code) else None


def mentions(body: str, words: bool = False) -> Iterator[Mention]:
    """A plain word counts only where it is written as code: quoted, called, qualified or linked."""
    if "@" in body or "\\" in body or "cref" in body:
        body = _LINK.sub(" `", body)
    for chunk in dict.fromkeys(body.split()):
        if not (chunk.isalpha() and chunk.islower()):
            yield from _mentioned(chunk)
    for pattern in _WORD_AS_NAME if words else ():
        yield from (Mention(word, "word") for word in pattern.findall(body))


@lru_cache(maxsize=50_000)
def _mentioned(chunk: str) -> tuple[Mention, ...]:
    return () if _PLAIN.fullmatch(chunk) or _ADDRESS.search(chunk) else tuple(_in_chunk(chunk))


def _in_chunk(chunk: str) -> Iterator[Mention]:
    if "." in chunk or "/" in chunk:
        paths = _PATH.findall(chunk)
        yield from (Mention(path, "path") for path in paths)
        if paths and detection.by_name(paths[0]):
            return
        if "/" in chunk.replace("/>", "").replace("</", "") and "." in chunk.rstrip(".,)"):
            return
    for match in _NAME.finditer(chunk):
        name, before, after = match[0], chunk[: match.start()], chunk[match.end() :]
        # A prefix stands for many names, and a name like `__eq__` is the language's own.
        is_general = name.endswith("_") or after.startswith(("*", "{"))
        is_placeholder = before.endswith("@") and after.startswith("@")
        if len(name) > 2 and not (is_general or is_placeholder) and _is_code(name, before, after):
            yield Mention(name, "name")


def _is_code(name: str, before: str, after: str) -> bool:
    return bool(
        _SPELLED_AS_CODE.search(name)
        or _CALL.match(after)
        or ("`" in before and (after.startswith("`") or not after or after[0] in '}"#'))
        or before.endswith(("::", "->"))
        or after.startswith("::")
        or (before.endswith((".", "#")) and _SPELLED_AS_CODE.search(before))
    )
