"""The record of a pass: what it holds, and its text. docs/record.md describes the format."""

import re
from collections.abc import Callable
from typing import NamedTuple, TypeVar

from msgspec import Struct

from commentree.consolidation import dispositions
from commentree.consolidation.dispositions import Disposition
from commentree.consolidation.scope import (
    ScopeItem,
    read_path,
    read_range,
    read_scope,
    write_path,
    write_range,
    write_scope,
)
from commentree.errors import CommentreeError
from commentree.syntax.decoding import Source

FORMAT = "1"
FLOORS = ("self-report", "graph", "git")
SPLIT = "bound-driven split"
NARROWING_REASONS = (SPLIT, "freshness exclusion")
OPENER, CLOSER, UNIT = "@@record", "@@end", "@@unit"
REBASED_FROM = "rebased_from"
"""The header field that lists a pass's earlier baselines."""
REJECTED = "rejected"
"""The field with a reviewer's reason why a unit must stay."""

_REQUIRED = ("baseline_sha", "pass_kind", "unit_rule", "scope", "floor", "floor_observed")
_HEADER = ("format", *_REQUIRED, "floor_since", "rule_digest", "narrowing_reason")
_TEXTS = ("basis", "title", "adr", "ruling", "retained", "id", "fingerprint", "code_digest")
_ENTRY = ("file", "lines", "disposition", *_TEXTS)
_COMMIT_ID = re.compile(r"[0-9a-f]{4,64}")
_EMBEDDED = re.compile(rf"^[ \t]*{OPENER}[ \t]*\r?\n(.*?)^[ \t]*{CLOSER}[ \t]*\r?$", re.M | re.S)
_LINE_BREAKS = re.compile(r"\s*[\0\n\v\f\r\x1c-\x1e\x85\u2028\u2029]\s*")

T = TypeVar("T")


class Entry(Struct, kw_only=True):
    """A text field that is not given is empty."""

    file: str
    start: int
    end: int
    disposition: Disposition | None = None
    """None while it is pending."""
    basis: str = ""
    title: str = ""
    adr: str = ""
    ruling: str = ""
    retained: str = ""
    id: str = ""
    fingerprint: str = ""
    code_digest: str = ""
    extra: dict[str, str] = {}
    remarks: list[str] = []
    """Lines that are no field."""

    @property
    def where(self) -> str:
        return f"{self.file}:{write_range(self.start, self.end)}"

    @property
    def removes(self) -> bool:
        return bool(self.disposition and self.disposition.removes)

    @property
    def is_judgement(self) -> bool:
        return bool(self.disposition and self.disposition.is_judgement)

    @property
    def freezes(self) -> bool:
        return bool(self.disposition and self.disposition.freezes)


class Record(Struct, kw_only=True):
    baseline_sha: str
    unit_rule: str
    scope: tuple[ScopeItem, ...]
    floor: str
    floor_observed: str
    pass_kind: str = "comment"
    format: str = FORMAT
    """Empty in a record of the regex script."""
    floor_since: str = ""
    rule_digest: str = ""
    narrowing_reason: str = ""
    extra: dict[str, str] = {}
    remarks: list[str] = []
    entries: list[Entry] = []

    @property
    def is_legacy(self) -> bool:
        return not self.format

    @property
    def paths(self) -> list[str]:
        return list(dict.fromkeys(item.path for item in self.scope))

    @property
    def former_baselines(self) -> list[str]:
        return self.extra.get(REBASED_FROM, "").split()

    @property
    def pending(self) -> list[Entry]:
        return [entry for entry in self.entries if entry.disposition is None]

    @property
    def judgements(self) -> int:
        """What counts against REMOVAL_JUDGEMENT_CAP."""
        return sum(entry.is_judgement for entry in self.entries)


class Fault(NamedTuple):
    line: int
    """In the record's text."""
    cause: str
    remedy: str


class _Block:
    """The fields of the header or of one entry, as they were typed."""

    def __init__(self, line: int, known: tuple[str, ...], faults: list[Fault]) -> None:
        self.line, self._known, self._faults = line, known, faults
        self.fields: dict[str, str] = {}
        self.remarks: list[str] = []
        self._lines: dict[str, int] = {}

    def add(self, number: int, line: str) -> None:
        key, colon, value = line.partition(":")
        key = key.rstrip()
        if not colon or not key or key[0] == "#":
            self.remarks.append(line)
            return
        key = key.lower() if key.lower() in self._known else key
        if key in self.fields:
            cause = f"`{key}` is given twice, first on line {self._lines[key]}"
            self._faults.append(Fault(number, cause, f"Keep one, or add the missing {UNIT}."))
        else:
            self.fields[key], self._lines[key] = value.strip(), number

    def fault(self, key: str, cause: str, remedy: str) -> None:
        self._faults.append(Fault(self._lines.get(key, self.line), cause, remedy))

    def read(self, key: str, reader: Callable[[str], T], remedy: str) -> T | None:
        """A field that must be there."""
        if not (text := self.fields.get(key)):
            self.fault(key, f"`{key}` is missing", remedy)
            return None
        try:
            return reader(text)
        except ValueError as error:
            self.fault(key, f"`{key}`: {error}", remedy)
            return None

    def texts(self, *keys: str) -> dict[str, str]:
        return {key: self.fields.get(key, "") for key in keys}

    @property
    def extra(self) -> dict[str, str]:
        return {key: value for key, value in self.fields.items() if key not in self._known}


def _blocks(text: str, faults: list[Fault]) -> list[_Block]:
    blocks = [_Block(1, _HEADER, faults)]
    for number, typed in enumerate(text.split("\n"), 1):
        line = typed.replace("\ufeff", "").strip()
        if "\0" in line:
            faults.append(Fault(number, "the line holds a NUL byte", "Save the record as UTF-8."))
        if line.startswith(UNIT):
            blocks.append(_Block(number, _ENTRY, faults))
        elif line and line not in (OPENER, CLOSER):
            blocks[-1].add(number, line)
    return blocks


def _commit_id(text: str) -> str:
    if not _COMMIT_ID.fullmatch(text.lower()):
        raise ValueError(f"{text!r} is no commit id")
    return text.lower()


def _floor(text: str) -> str:
    if text.lower() not in FLOORS:
        raise ValueError(f"{text!r} is unknown")
    return text.lower()


def _scope(text: str) -> tuple[ScopeItem, ...]:
    if items := read_scope(text):
        return items
    raise ValueError("it names no file")


def _header(block: _Block) -> Record:
    read, optional = block.read, block.texts("format", *_HEADER[-3:])
    if optional["format"] not in ("", FORMAT):
        block.fault("format", f"format {optional['format']} is unknown", "Upgrade commentree.")
    reason = optional["narrowing_reason"]
    if reason and not reason.lower().startswith(NARROWING_REASONS):
        remedy = "Start it with `{}` or `{}`.".format(*NARROWING_REASONS)
        block.fault("narrowing_reason", f"`narrowing_reason`: {reason!r} is not allowed", remedy)
    by_id = "Write the id that `git rev-parse` prints, never a branch or HEAD."
    return Record(
        baseline_sha=read("baseline_sha", _commit_id, by_id) or "",
        pass_kind=read("pass_kind", str, "Write `pass_kind: comment`.") or "",
        unit_rule=read("unit_rule", lambda t: t.split()[0], "Name one of `commentree rules`.")
        or "",
        scope=read("scope", _scope, "List files from the root, with commas between.") or (),
        floor=read("floor", _floor, f"Choose from {', '.join(FLOORS)}.") or "",
        floor_observed=read("floor_observed", str, "Write a commit or an ISO date.") or "",
        extra=block.extra,
        remarks=block.remarks,
        **optional,  # type: ignore[arg-type]
    )


def _entry(block: _Block, finished: bool) -> Entry | None:
    file = block.read("file", read_path, "Write a path from the repository's root.")
    lines = block.read("lines", read_range, "Write N or A-B, counted from 1 at the baseline.")
    where = f"{file or '?'}:{block.fields.get('lines', '?')}"
    typed = block.fields.get("disposition", "")
    disposition = dispositions.spelled(typed)
    if typed and not disposition:
        remedy = f"Did you mean `{dispositions.nearest(typed).name}`?"
        block.fault("disposition", f"{where} has the unknown disposition {typed!r}", remedy)
    elif finished and not disposition:
        remedy = "Judge it; `commentree show --pending` lists what is left."
        block.fault("disposition", f"{where} is pending: it has no disposition", remedy)
    elif finished and disposition and disposition.needs_basis and not block.fields.get("basis"):
        cause = f"{where} has no basis, which `{disposition.name}` needs"
        block.fault("basis", cause, "Say what in the code supports it.")
    if not file or not lines:
        return None
    return Entry(
        file=file,
        start=lines[0],
        end=lines[1],
        disposition=disposition,
        extra=block.extra,
        remarks=block.remarks,
        **block.texts(*_TEXTS),
    )


def inspect(data: bytes, finished: bool = True) -> tuple[Record, list[Fault]]:
    """As much as can be read, and each fault. If `finished`, all must be judged, with a basis."""
    faults: list[Fault] = []
    header, *blocks = _blocks(Source(data).view.decode(), faults)
    record = _header(header)
    record.entries = [entry for block in blocks if (entry := _entry(block, finished))]
    return record, sorted(faults, key=lambda fault: fault.line)


def parse(data: bytes, name: str = "the record") -> Record:
    """A well-formed record, which may have pending entries."""
    record, faults = inspect(data, finished=False)
    if faults:
        more = f" (and {len(faults) - 1} more)" if faults[1:] else ""
        raise CommentreeError(f"{name}:{faults[0].line}: {faults[0].cause}{more}", faults[0].remedy)
    return record


def one_line(text: str) -> str:
    """What a field can hold of a text."""
    if text.isprintable():
        return text.strip()
    return _LINE_BREAKS.sub(" ", text.replace("\ufeff", "")).strip()


def _lines(fields: dict[str, str], remarks: list[str]) -> list[str]:
    return [f"{key}: {one_line(value)}".rstrip() for key, value in fields.items()] + remarks


def render(record: Record) -> bytes:
    header = {key: getattr(record, key) for key in _HEADER if getattr(record, key)}
    lines = _lines(header | {"scope": write_scope(record.scope)} | record.extra, record.remarks)
    for entry in record.entries:
        fields = {
            "file": write_path(entry.file),
            "lines": write_range(entry.start, entry.end),
            "disposition": entry.disposition.name if entry.disposition else "",
        }
        fields |= {key: text for key in _TEXTS if (text := getattr(entry, key))}
        lines += [UNIT, *_lines(fields | entry.extra, entry.remarks)]
    return "\n".join([*lines, ""]).encode(errors="backslashreplace")


def for_message(record: Record) -> bytes:
    """The record as the body of a commit carries it."""
    return b"%s\n%s%s\n" % (OPENER.encode(), render(record), CLOSER.encode())


def all_in_message(message: str) -> list[bytes]:
    """A squash joins the messages of its commits, and so may carry several records."""
    return [text.encode(errors="surrogateescape") for text in _EMBEDDED.findall(message)]


def in_message(message: str) -> bytes | None:
    """The text of the record that a commit's message carries."""
    return next(iter(all_in_message(message)), None)
