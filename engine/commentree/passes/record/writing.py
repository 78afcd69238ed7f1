"""A record as text."""

import json
import re

from commentree.passes.record.model import (
    HEADER_KEYS,
    LANGUAGES,
    TEXT_KEYS,
    UNIT,
    Record,
)
from commentree.passes.record.scope import write_path, write_range, write_scope

_LINE_BREAKS = re.compile(r"\s*[\0\n\v\f\r\x1c-\x1e\x85\u2028\u2029]\s*")


def one_line(text: str) -> str:
    """What a field can hold of a text."""
    if text.isprintable():
        return text.strip()
    return _LINE_BREAKS.sub(" ", text.replace("\ufeff", "")).strip()


def _lines(fields: dict[str, str], remarks: list[str]) -> list[str]:
    return [f"{key}: {one_line(value)}".rstrip() for key, value in fields.items()] + remarks


def render(record: Record) -> bytes:
    header = {key: value for key in HEADER_KEYS if (value := getattr(record, key, None))}
    if record.languages:
        header[LANGUAGES] = json.dumps(record.languages)
    lines = _lines(header | {"scope": write_scope(record.scope)} | record.extra, record.remarks)
    for entry in record.entries:
        fields = {
            "file": write_path(entry.file),
            "lines": write_range(entry.start, entry.end),
            "disposition": entry.disposition.name if entry.disposition else "",
        }
        fields |= {key: text for key in TEXT_KEYS if (text := getattr(entry, key))}
        lines += [UNIT, *_lines(fields | entry.extra, entry.remarks)]
    return "\n".join([*lines, ""]).encode(errors="backslashreplace")
