"""Results as JSON and JSON Lines, in UTF-8."""

import contextlib
from collections.abc import Sequence
from typing import Any

import msgspec

from commentree.schema import SCHEMA as SCHEMA

_ENCODER = msgspec.json.Encoder()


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
    compact = to_json(value)
    with contextlib.suppress(msgspec.DecodeError):
        return msgspec.json.format(compact) + b"\n"
    return compact + b"\n"


def document(result: msgspec.Struct, **instead: Any) -> bytes:
    """A service's result as its command prints it: the schema's version, then the fields.

    A keyword replaces the field of that name.
    """
    return indented({"schema": SCHEMA, **msgspec.to_builtins(result), **instead})
