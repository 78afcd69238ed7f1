"""Finds, in a worker, the names that an earlier version of a file defined."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice

from msgspec import msgpack

from commentree.checking.lanes.dead_reference.fields import fields_in
from commentree.checking.words.mentions import searchable, words_in
from commentree.corpus.discovery.generated import machine_made
from commentree.git import Repository, versions
from commentree.regexes import lazy_regex
from commentree.syntax.analysis import Analysis, analyse
from commentree.syntax.decoding import Source
from commentree.syntax.languages import catalog, detection
from commentree.unit.attachment import code_only

Names = dict[str, bool]
"""Defined names, each with whether it is a local variable."""

_TRIES, _WIDTH = 3, 400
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
    root: str, bare: bool, blobs: list[tuple[str, str, str, str]], wanted: frozenset[bytes]
) -> list[Names]:
    """For each blob, given as id, path, language and extension, the wanted names that it defines.

    A name is reported for one version of a path only.
    """
    contents = versions.contents(Repository(root, bare), [blob[0] for blob in blobs])
    tried: Counter[tuple[bytes, str]] = Counter()
    seen: dict[str, set[bytes]] = {}
    results = []
    for (_, path, language, extension), stored in zip(blobs, contents, strict=True):
        data, found = searchable(stored), Names()
        # The versions of a file share most of their lines.
        fresh = set(data.split(b"\n")).difference(seen.setdefault(path, set()))
        seen[path] |= fresh
        for word in sorted(wanted & words_in(b" ".join(fresh))):
            name = word.decode(errors="replace")
            for position in islice(_likely(data, word, fresh), _TRIES - tried[word, path]):
                defined = _defined_around(data, position, language, extension)
                tried[word, path] = _TRIES if name in defined else tried[word, path] + 1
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


def _in_docstring(data: bytes, position: int) -> bool:
    return data.count(b'"""', 0, position) % 2 == 1 and data.count(b'"""', position) % 2 == 1


def _defined_around(data: bytes, position: int, name: str, extension: str) -> Names:
    """The names defined in the top-level code around the position, which alone is parsed."""
    named = detection.by_content(name, extension, data)
    if named is None or machine_made(data, language := catalog.load(named)):
        return {}
    starts = [0, *(match.end() for match in _TOP_LEVEL.finditer(data, 0, position + 1))]
    after = _TOP_LEVEL.search(data, position)
    start, end = starts[-1], after.end() if after else len(data)
    if data.lstrip().startswith(b"<"):  # code inside markup
        opened = max(data.rfind(opener, 0, position) for opener in (b"<script", b"<?php"))
        if opened <= data.rfind(b"</script", 0, position):
            return {}
        start, end = 0, len(data)
    start = 0 if _is_inside_text(data[:start], language.block) else start
    end = len(data) if _is_inside_text(data[:end], language.block) else end
    stretch = data[start:end]
    return names_in(analyse(Source(stretch).view, language, detail="everything", decoded=True))


def _is_inside_text(before: bytes, blocks: tuple[tuple[str, str], ...]) -> bool:
    """Whether a block comment or a long string may be open."""
    return any(before.count(quotes) % 2 for quotes in (b'"""', b"`" if blocks else b"'''")) or any(
        before.rfind(opener.encode()) > before.rfind(closer.encode()) for opener, closer in blocks
    )
