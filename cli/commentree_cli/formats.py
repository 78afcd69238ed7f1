"""Writing for programs: JSON, CSV and Markdown."""

import contextlib
import re
import sys
from collections.abc import Iterable, Sequence
from typing import Any

import msgspec

from commentree_cli.terminal import plain

SCHEMA = 1

_ENCODER = msgspec.json.Encoder()
_FORMULA = ("=", "+", "-", "@", "\t", "\r")
_MARKDOWN = re.compile(r"[\\`*_\[\]<>|&~$@!]")


def to_json(value: Any) -> bytes:
    try:
        return _ENCODER.encode(value)
    except UnicodeEncodeError:
        # A file name that is not UTF-8 has lone surrogates, which only an escape can carry.
        import json

        return json.dumps(msgspec.to_builtins(value), separators=(",", ":")).encode()


def to_json_lines(values: Sequence[Any]) -> bytes:
    try:
        return _ENCODER.encode_lines(values)
    except UnicodeEncodeError:
        return b"".join(to_json(value) + b"\n" for value in values)


def indented(value: Any) -> bytes:
    document = to_json(value)
    with contextlib.suppress(msgspec.DecodeError):
        document = msgspec.json.format(document)
    return document + b"\n"


def write_document(**keys: Any) -> None:
    sys.stdout.flush()
    sys.stdout.buffer.write(indented({"schema": SCHEMA, **keys}))


def _csv_cell(value: object) -> object:
    """A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first."""
    if not isinstance(value, str):
        return value
    text = re.sub(r"[^\t\r\n]+", lambda match: plain(match[0]), value)
    return f"'{text}" if text.startswith(_FORMULA) else text


def write_csv(rows: Iterable[Sequence[object]]) -> None:
    import csv

    csv.writer(sys.stdout).writerows([_csv_cell(value) for value in row] for row in rows)


def markdown_text(text: str) -> str:
    return _MARKDOWN.sub(r"\\\g<0>", plain(text))


def annotation(level: str, message: str, **properties: str | int | None) -> str:
    """A workflow command of GitHub Actions. The runner also obeys `##[` anywhere in a line."""
    escapes = {ord(char): f"%{ord(char):02X}" for char in "%:,\r\n"}
    listed = [f"{k}={plain(str(v).translate(escapes))}" for k, v in properties.items() if v]
    text = plain(message).replace("%", "%25").replace("##[", "## [")
    return f"::{level} {','.join(listed)}::{text}"
