"""Each target takes any bytes, and raises only if it has found a fault."""

import contextlib
from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

from commentree.config import config_file, globs
from commentree.config.governing import Config
from commentree.errors import CommentreeError
from commentree.passes import record
from commentree.passes.intake import escalation
from commentree.passes.intake.file import Intake
from commentree.passes.record import storage
from commentree.syntax.comments.lexers import lexer_of
from commentree.syntax.decoding import Source, is_binary
from commentree.syntax.languages import catalog
from commentree.syntax.sources import source_of


def decoding(data: bytes) -> None:
    """The view is UTF-8 with LF, and each of its lines maps back to the same text."""
    is_binary(data)
    source = source_of(data, "python")
    lines = source.view.decode().split("\n")
    assert b"\r" not in source.view
    starts = [0, *(n + 1 for n, byte in enumerate(source.view) if byte == ord("\n"))]
    offsets = source.stored_offsets([*starts, len(source.view)])
    assert offsets == sorted(offsets)
    stored = [source.text(start, end) for start, end in pairwise(offsets)]
    if not source.doubt:
        assert offsets[-1] == len(data)
        assert [text.rstrip("\r\n") for text in stored] == lines


def c_lexer(data: bytes) -> None:
    """Comments are in order, and code appended to the file changes none of those that it has."""
    view, lex = Source(data).view, lexer_of(catalog.load("c"))
    lexed = lex(view)
    edges = [0, *(edge for span in lexed.comments for edge in span), len(view)]
    assert edges == sorted(edges)
    for start, end in lexed.comments:
        comment = view[start:end]
        assert comment.startswith((b"//", b"/*", b"#!"))
        assert comment.startswith(b"/*") or view[end : end + 1] in (b"", b"\n")
        assert not comment.startswith(b"/*") or b"*/" not in comment[2:-1]
    closed = [span for span in lexed.comments if span[1] < len(view)]
    assert lex(view + b"\n\nx;\n").comments[: len(closed)] == closed


def records(data: bytes) -> None:
    """A record that is accepted can be written, and then means the same."""
    record.inspect(data)
    try:
        first = record.parse(data)
    except CommentreeError:
        return
    written = record.render(first)
    second = record.parse(written)
    assert record.render(second) == written
    assert second.scope == first.scope
    assert [(e.where, e.disposition) for e in second.entries] == [
        (e.where, e.disposition) for e in first.entries
    ]
    (carried,) = storage.all_in_message(storage.message_body(first, None).decode())
    assert carried == written


def intake(data: bytes) -> None:
    """Reading loses no byte, and an edit changes only what it names."""
    try:
        file = Intake("intake.md", data)
    except CommentreeError:
        return
    assert file.data == data
    for entry in list(file.entries):
        amended = file.amend(entry, state=escalation.RULED, ruling="a [b]=c")
        assert amended.fields == entry.fields | {"state": escalation.RULED, "ruling": "a [b]=c"}
        assert (amended.reference, amended.text) == (entry.reference, entry.text)
    text = data.decode(errors="surrogateescape")
    fields = {"kind": escalation.DEFECT, "symbol": f"s{text}"}
    added = file.append(escalation.write("2025-01-01", "a.py", "a.py:1", text, fields))
    assert (added.reference, added.fields) == ("a.py:1", fields)
    assert Intake("intake.md", file.data).entries == file.entries


def configs(data: bytes) -> None:
    """A config is refused with a remedy, or can be used."""
    with contextlib.suppress(CommentreeError):
        name = config_file.FILENAMES[data.startswith(b"{")]
        parsed = Config((config_file.parse(data, "", name, lambda path: b"(module) @scope"),))
        patterns = [*parsed.values.exclude, *parsed.values.languages]
        for rule in parsed.rules.values():
            assert rule.digest
            patterns += [*(rule.include or ()), *rule.exclude]
        globs.matcher(tuple(patterns))("src/a.py")
        parsed.rule()


class Target(NamedTuple):
    check: Callable[[bytes], None]
    seeds: tuple[bytes, ...]
    words: str
    """What the fuzzer may insert whole, since it cannot see inside a regex."""


_RECORD = b"""format: 1
baseline_sha: abcdef12
pass_kind: comment
unit_rule: exact
scope: a.py, b.py:1-9, "c, d.py"
floor: git
floor_observed: 2025-01-01
@@unit
file: a.py
lines: 1-2
disposition: regenerable
basis: the next line
"""
_INTAKE = "# Open\n- 2025-01-01 `a.py:3` \N{EM DASH} why [kind=suspected-defect state=open]\n"
_CONFIG = rb"""{"unit_rule": "r", "exclude": ["a/**", "!b"], "protect": ["^x(y)+"],
"languages": {"*.x": "c"}, "SPOT_CHECK_RATE": 0.5, "unit_rules": {"r": {"extends": "exact",
"include": ["[a-c]*"], "kinds": ["line"], "queries": {"python": "q.scm"}}}}"""
_CODECS = ("latin-1", "shift_jis", "utf-7", "iso2022_jp", "gb18030", "unicode_escape", "idna")
_MARKED = ("utf-8-sig", "utf-16", "utf-16-be", "utf-32")

TARGETS = {
    "decoding": Target(
        decoding,
        (
            *(b"# coding: %s\n# \x83\x41\r\n" % name.encode() for name in _CODECS),
            *("x = 1  # \N{EURO SIGN}\r\ny\rz\n".encode(name) for name in _MARKED),
        ),
        r"\ud800 +2AA- \x1b$B ~{ hz big5hkscs cp932 euc_kr euc_jis_2004 raw_unicode_escape rot13",
    ),
    "c-lexer": Target(
        c_lexer,
        (b'#include <a//b>\n#define G "d/*" // x\\\ny\nR"t(/*)t" 1\'0 \'"\' /* z */\n',),
        '// /* */ R"( )" u8 #include __has_include(< #!',
    ),
    "record": Target(records, (_RECORD,), '@@unit @@end @@record scope: file: lines: \\" \\303'),
    "intake": Target(
        intake,
        (_INTAKE.encode(), _INTAKE.encode("utf-16")),
        'kind= state= ruling= [ ] =" %5D',
    ),
    "config": Target(
        configs,
        (_CONFIG,),
        r'\\ \u0000 \ud800 \n [z-a] [[:alpha:]] (?i) (?a)(?u) {99999999999} 1e999 null "extends":',
    ),
}
