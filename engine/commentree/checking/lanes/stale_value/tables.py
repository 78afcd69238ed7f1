"""Tables of defaults, such as `const serverDefaults = {...}`, and the fields that they serve."""

import re
from collections.abc import Iterator

from commentree.checking.lanes.stale_value import literals
from commentree.checking.lanes.stale_value.notes import StatedDefault, TableEntry
from commentree.checking.lanes.stale_value.statement import statement_of
from commentree.checking.parsed import ParsedFile, ParsedUnit
from commentree.checking.words.vocabulary import parts
from commentree.english import word_list
from commentree.regexes import lazy_regex

_OPENS = lazy_regex(
    r"""(?mx) ^([ \t]*) (?:(?:export|pub|public|private|static|readonly|const|var|let|func|fn)\ )*
    (?: impl\ Default\ for\ .* | (?<=fn\ )new\(.*
      | (?!default\b) \w*(?i:default)\w* (?:.*=|\(\)).* )
    \{[ \t]*$"""
)
_ON_ONE_LINE = lazy_regex(r"([ \t]*)([^{}]*=[^{}]*\{)([^{}\[(]*)\}[\w ;)\r]*")
_ENTRY = lazy_regex(rf"""["']?(\w+)["']?: +({literals.IN_CODE}),?""")
_FIELD = lazy_regex(r"(?:(?:pub|readonly) )?(\w+)(?:\??: | +(?=[\w*\[]))[^=(]*")
_GENERIC = word_list("generic-table-words")
_MOST_LINES = 300


def _topic(text: str) -> list[str]:
    return sorted(set(parts(text)) - _GENERIC)


def _entries(header: str, indent: int, lines: list[str]) -> Iterator[TableEntry]:
    around = [(indent, _topic(header.partition("new(")[0]))]
    for line in filter(str.strip, lines):
        depth, text = len(line) - len(line.lstrip()), line.strip()
        if depth <= indent:
            return
        around = [(outer, topic) for outer, topic in around if outer < depth]
        _, topic = around[-1]
        if entry := _ENTRY.fullmatch(text):
            yield TableEntry(entry[1], entry[2], topic)
        elif text.endswith(("{", "[", "(")):
            is_nested = re.match(r"""["']?\w+["']?: """, text)
            inner = (_topic(text) or [text]) if is_nested else sorted({*topic, *_topic(text)})
            around.append((depth, inner))


def _unfolded(line: str) -> list[str]:
    """A flat table that is written on one line, as it would be on several."""
    may_be_table = len(line) < _MOST_LINES and "default" in line.lower()
    if not (table := may_be_table and _ON_ONE_LINE.fullmatch(line)):
        return [line]
    return [f"{table[1]}{table[2]}", *(f"{table[1]} {item}" for item in table[3].split(", "))]


def entries(file: ParsedFile) -> list[TableEntry]:
    view = file.analysis.source.view
    if not any(word in view for word in (b"efault", b"DEFAULT")):
        return []
    lines, found = file.around.code.decode().split("\n"), list[TableEntry]()
    for row, line in enumerate(lines):
        if (
            "{" in line
            and len(line) < _MOST_LINES
            and (header := _OPENS.match(_unfolded(line)[0].rstrip()))
        ):
            first, *below = (
                part for each in lines[row : row + _MOST_LINES] for part in _unfolded(each)
            )
            found += _entries(first, len(header[1]), below)
    return found


def stated_default(file: ParsedFile, unit: ParsedUnit, stated: str) -> Iterator[StatedDefault]:
    """A note if the comment is on a field that has no initial value, or on its setter."""
    owner, statement = unit.first.owner, statement_of(file, unit)
    if owner is None:
        return
    holder, _, name = owner.name.rpartition(".")
    if unit.first.documents and owner.role == "function":
        if not re.search(rf"fn {re.escape(name)}\((?:&?mut )?self, ", statement):
            return
    elif not (field := _FIELD.fullmatch(statement)) or owner.role == "function":
        return
    elif not unit.first.documents:
        holder, name = owner.name, field[1]
    yield StatedDefault(unit.index, name, stated, _topic(holder.rpartition(".")[2]))
