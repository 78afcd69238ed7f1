"""Finds, in a worker, the names that an earlier version of a file defined."""

from collections import Counter
from collections.abc import Iterator, Set
from itertools import islice

from msgspec import msgpack

from commentree.checking.lanes.dead_reference.fields import fields_in
from commentree.checking.lanes.dead_reference.lost_words import lost_lines
from commentree.checking.words.mentions import searchable, words_in
from commentree.corpus.discovery.generated import machine_made
from commentree.git import Repository
from commentree.git.versions import PastVersion
from commentree.regexes import lazy_regex
from commentree.syntax.analysis import Analysis, analyse
from commentree.syntax.decoding import Source
from commentree.syntax.languages import catalog, detection
from commentree.syntax.languages.language import Language
from commentree.unit.attachment import code_only

Names = dict[str, bool]
"""Defined names, each with whether it is a local variable."""
Languages = dict[str, tuple[str | None, str]]
"""The language and the extension that each path implies."""

_TRIES, _WIDTH = 3, 400
_WITH_BACKTICK_STRINGS = ("go", "javascript", "jsx", "typescript", "tsx")
_ASSIGNED = lazy_regex(
    rb"(?m)^([ \t]*)((?:self|this)\.|(?:let|var|const) (?:mut )?)?"
    rb"([A-Za-z_]\w*)[ \t]*(?::[^=\n]*)?=[^=>].*(?<!,)$"
)
# A line with NUL in place of the name. It could declare that, and is neither prose nor a call.
_DECLARATION = lazy_regex(
    rb"""(?x) (?! \s*(?: // | /\* | \*\s | -- | \#(?!\s*define) | \0\(.*\);?\s*$ ) )
    (?! .* \b(?:return|import|new|if|await|case|from|assert|with|raise)\b .* \0 )
    (?: [^=`"\0]* \b(?:class|def|define|enum|func|interface|module|object|struct
                     |trait|type|var|const)\s+ \0
      | [^=`"\0]*? (?<![(\[.!|]) (?<!->) \0 \s*(?: [(:=<{;,\[] | $ )
      | [\s\w.]* \0 \s* (?: =[^=] | \(.*[^;)]$ )
      | \s* \0 \s+ [\w.*\[\]]+ \s* (?: `.* )? $ )"""
)
_TOP_LEVEL = lazy_regex(rb"\n\r?\n(?=[\w#@/])")


def names_in(analysis: Analysis) -> Names:
    """What the code assigns to or defines, but for a module that is named by a path."""
    code = code_only(analysis)
    names = {
        name.decode(): bool(indent) and not (name.isupper() or keyword.endswith(b"."))
        for indent, keyword, name in reversed(_ASSIGNED.findall(code))
    }
    names |= dict.fromkeys(map(bytes.decode, fields_in(code)), False)
    return names | {each.own_name: False for each in analysis.definitions if "/" not in each.name}


def all_names(analysis: Analysis, _: object) -> bytes:
    return msgpack.encode(names_in(analysis))


def sweep(
    repository: Repository, versions: list[PastVersion], languages: Languages, wanted: Set[bytes]
) -> list[Names]:
    """For each version, the wanted names that it defines. A path gives each name only once."""
    tried: dict[str, Counter[bytes]] = {}
    results = []
    for version in versions:
        data, found, tries = (
            searchable(repository.read(version.oid)),
            Names(),
            tried.setdefault(version.path, Counter()),
        )
        later = searchable(repository.read(version.successor)) if version.successor else b""
        lost = lost_lines(data, later)
        for word in sorted(wanted & words_in(b" ".join(lost))):
            name = word.decode(errors="replace")
            for position in islice(_likely(data, word, lost), _TRIES - tries[word]):
                analysis = analysis_around(data, position, *languages[version.path])
                defined = names_in(analysis) if analysis else {}
                tries[word] = _TRIES if name in defined else tries[word] + 1
                if name in defined:
                    found[name] = defined[name]
                    break
        results.append(found)
    return results


def _likely(data: bytes, word: bytes, lines: set[bytes]) -> Iterator[int]:
    """Where the word stands, on one of the lines, in what looks like neither prose nor a use."""
    end = 0
    while (position := data.find(word, end)) >= 0:
        end = position + len(word)
        before = data[max(0, position - _WIDTH) : position].rpartition(b"\n")[2]
        after = data[end : end + _WIDTH].partition(b"\n")[0]
        if (
            before + word + after in lines
            and words_in(before[-1:] + word + after[:1]) == {word}
            and _DECLARATION.match(b"%s\0%s" % (before, after.rstrip()))
            and not _in_docstring(data, position)
        ):
            yield position


def may_declare(line: str, name: str) -> bool:
    return bool(_DECLARATION.match(line.rstrip().replace(name, "\0", 1).encode()))


def _in_docstring(data: bytes, position: int) -> bool:
    return data.count(b'"""', 0, position) % 2 == 1 and data.count(b'"""', position) % 2 == 1


def analysis_around(
    data: bytes, position: int, name: str | None, extension: str
) -> Analysis | None:
    """The analysis of the top-level code around a position, which alone is parsed."""
    named = name and detection.by_content(name, extension, data)
    if not named or machine_made(data, language := catalog.load(named)):
        return None
    starts = [0, *(match.end() for match in _TOP_LEVEL.finditer(data, 0, position + 1))]
    after = _TOP_LEVEL.search(data, position)
    start, end = starts[-1], after.end() if after else len(data)
    if data.lstrip().startswith(b"<"):  # code inside markup
        opened = max(data.rfind(opener, 0, position) for opener in (b"<script", b"<?php"))
        if opened <= data.rfind(b"</script", 0, position):
            return None
        start, end = 0, len(data)
    start = 0 if _is_inside_text(data, start, language) else start
    end = len(data) if _is_inside_text(data, end, language) else end
    stretch = data[start:end]
    return analyse(Source(stretch).view, language, detail="everything", decoded=True)


def _is_inside_text(data: bytes, position: int, language: Language) -> bool:
    """Whether a block comment or a long string may be open at a position."""
    quotes = [b'"""', *([] if language.block else [b"'''"])]
    quotes += [b"`"] * (language.name in _WITH_BACKTICK_STRINGS)
    if any(data.count(each, 0, position) % 2 for each in quotes):
        return True
    for opener, closer in language.block:
        opened = data.rfind(opener.encode(), 0, position)
        # After a letter or a quote, as in "src/*", it opens nothing.
        if (
            opened > data.rfind(closer.encode(), 0, position)
            and not data[opened - 1 : opened].strip()
        ):
            return True
    return False
