"""Reads, writes and amends one line of the intake."""

import re
from typing import Any
from urllib.parse import quote, unquote

from msgspec import Struct

from commentree.regexes import compiled

DEFECT, UNVERIFIABLE, CITATION = KINDS = (
    "suspected-defect",
    "unverifiable-statement",
    "obsolete-citation",
)
OPEN, RULED, EXTERNAL = STATES = ("open", "ruled", "ruled-external")
CONTEXT = "consolidate-comments"

_EXACT_PATH = "exact_path"
"""The field with a path that its reference would not give back, such as " a.py" or "a#b"."""
_ORDER = ("kind", "state", "observed", "fingerprint", "context", "ruling", "occurrences", "latest")
_OURS = "|".join((*_ORDER, "unit", "symbol", "repo", "action", "applied"))
_CASELESS = ("kind", "state", "action", "fingerprint", "unit", "repo")

_HEAD = re.compile(r"[^`]*`([^`]+)`\s*[\N{EM DASH}\N{EN DASH}:-]*\s*")
_BULLET = re.compile(r"\s*(?:[-*+]|\d+[.)])\s")
_DATE = re.compile(r"\d{4}-\d\d-\d\d")
_BRACKET = compiled(r"\[((?:[^\[\]]|\[[^\[\]]*\])*+)\]")
# A line is read as Windows-1252 where it is not UTF-8, but edited with those bytes left undecoded.
# These two classes are the same in both.
_SPACE, _KEY = r"\s\udca0", "[A-Za-z0-9_-]"
_MARKS_ENTRY = re.compile(rf"(?<!{_KEY})(?i:kind|state)[{_SPACE}]*=")
# A value takes a pair of brackets whole, so that replacing it leaves the line balanced.
_PLAIN = rf"[^{_SPACE},;\[\]]"
_BARE = rf"(?:{_PLAIN}|\[{_PLAIN}*\])"
_QUOTED = rf'"(?:[^"\[\]]|\[[^"\[\]]*\])*+"(?!{_BARE})'
_NAME = rf"{_KEY}++(?=[{_SPACE}]*=)"
_FIELD = compiled(
    rf"(?<![^{_SPACE},;])({_NAME})[{_SPACE}]*=(?:[ \t]++(?!{_NAME}))?({_QUOTED}|{_BARE}*+)"
)
_REFERENCE = re.compile(
    r"(.+?)(?::([0-9]{1,9})(?:-[0-9]+)?|#(?![^/]*\.\w+:[0-9]+$)([^/]*))?", re.DOTALL
)
_ESCAPED_IN_REFERENCE = re.compile(r"(?:%(?:[01][0-9A-F]|60|[89A-F][0-9A-F]))+")


class Escalation(Struct, frozen=True):
    number: int
    """The entry's line in the intake, from 1."""
    line: str
    date: str
    reference: str
    text: str
    fields: dict[str, str]

    def get(self, key: str) -> str:
        return self.fields.get(key, "")

    @property
    def kind(self) -> str:
        return self.get("kind")

    @property
    def state(self) -> str:
        return self.get("state") or OPEN

    @property
    def action(self) -> str:
        return self.get("action")

    @property
    def path(self) -> str:
        """The entry's file. A backslash is Windows' separator unless commentree wrote it."""
        if exact := self.get(_EXACT_PATH):
            return exact
        path = split_reference(self.reference)[0]
        return self.reference[: len(path)] if "\\" in self.reference and self.get("unit") else path

    @property
    def hold(self) -> str | None:
        """Why the entry forbids removing its comment, if it does."""
        if self.action == "keep":
            return "it was ruled to stay (action=keep)"
        if self.state == EXTERNAL:
            return f"it was ruled to stay ({EXTERNAL})"
        if self.state == OPEN and self.kind in (DEFECT, UNVERIFIABLE):
            return f"it has an open {self.kind} entry in the intake"
        return None

    def as_json(self) -> dict[str, Any]:
        own = {"date": self.date, "reference": self.reference, "text": self.text}
        return {**self.fields, "kind": self.kind, "state": self.state, **own}


def split_reference(reference: str) -> tuple[str, int | None, str | None]:
    """The path, the line and the anchor."""
    match = _REFERENCE.fullmatch(reference)
    path, line, anchor = match.groups() if match else (reference, None, None)
    return path.replace("\\", "/").removeprefix("./"), int(line) if line else None, anchor


def _bracket(line: str) -> re.Match[str] | None:
    """The last bracket with a kind or a state, since the text before it may have any."""
    found = [match for match in _BRACKET.finditer(line) if _MARKS_ENTRY.search(match[1])]
    return found[-1] if found else None


def resembles_entry(line: str) -> bool:
    return bool(_MARKS_ENTRY.search(line) and ("[" in line or "]" in line))


def read(number: int, line: str) -> Escalation | None:
    head, bracket = _HEAD.match(line), _bracket(line)
    if not (head and bracket and _BULLET.match(line) and head.end() <= bracket.start()):
        return None
    fields = {}
    for typed, value in _FIELD.findall(bracket[1]):
        key, value = typed.lower(), unquote(value.strip('"'), errors="surrogateescape")
        fields[key] = value.lower() if key in _CASELESS else value
    date = _DATE.search(line, 0, head.start(1))
    reference = _ESCAPED_IN_REFERENCE.sub(
        lambda match: unquote(match[0], errors="surrogateescape"), head[1].strip()
    )
    text = line[head.end() : bracket.start()].strip()
    return Escalation(number, line.strip(), date[0] if date else "", reference, text, fields)


def _escaped(text: str, unsafe: str) -> str:
    return "".join(
        quote(c, safe="", errors="surrogateescape") if c in unsafe or not c.isprintable() else c
        for c in text
    )


def _field(key: str, value: str) -> str:
    return key + "=" + _escaped(value, ' []=%",;`')


def _prose(text: str) -> str:
    """The text on one line, with nothing that a program could take for a field."""
    words = " ".join("".join(c if c.isprintable() else " " for c in text).split())
    if "=" in words or words.count("[") != words.count("]"):
        words = words.replace("[", "(").replace("]", ")")
    return re.sub(rf"(?i)\b({_OURS})\s*=", r"\1: ", words)


def _rank(key: str) -> int:
    return _ORDER.index(key) if key in _ORDER else len(_ORDER)


def write(date: str, path: str, reference: str, text: str, fields: dict[str, str]) -> str:
    """An entry's line, without the fields that have no value."""
    line = _line(date, reference, text, fields)
    if (entry := read(1, line)) and entry.path == path:
        return line
    return _line(date, reference, text, fields | {_EXACT_PATH: path})


def _line(date: str, reference: str, text: str, fields: dict[str, str]) -> str:
    bracket = " ".join(_field(key, fields[key]) for key in sorted(fields, key=_rank) if fields[key])
    return f"- {date} `{_escaped(reference, '`')}` \N{EM DASH} {_prose(text)} [{bracket}]"


def _with_field(inside: str, key: str, value: str) -> str:
    fields = list(_FIELD.finditer(inside))
    if same := [match for match in fields if match[1].lower() == key]:
        if value:
            return inside[: same[-1].start()] + _field(key, value) + inside[same[-1].end() :]
        rest = inside[: same[-1].start()].rstrip() + inside[same[-1].end() :]
        return _with_field(rest, key, value)
    if not value:
        return inside
    later = next((match for match in fields if _rank(match[1].lower()) > _rank(key)), None)
    if later:
        return f"{inside[: later.start()]}{_field(key, value)} {inside[later.start() :]}"
    return f"{inside} {_field(key, value)}"


def amend(line: str, changes: dict[str, str]) -> str:
    """An entry's line with these fields set, or dropped if empty, and all else as it was."""
    bracket = _bracket(line)
    assert bracket
    inside = bracket[1]
    for key, value in changes.items():
        inside = _with_field(inside, key, value)
    return line[: bracket.start(1)] + inside + line[bracket.end(1) :]
