"""Reads a record's text into its fields, and finds every fault that it has."""

import json
from collections.abc import Callable
from typing import NamedTuple, TypeVar

import msgspec

from commentree.errors import CommentreeError
from commentree.git.history import COMMIT_ID
from commentree.passes.record import dispositions
from commentree.passes.record.model import (
    CLOSER,
    ENTRY_KEYS,
    FLOORS,
    FORMAT,
    HEADER_KEYS,
    LANGUAGES,
    NARROWING_REASONS,
    OPENER,
    OPTIONAL_KEYS,
    TEXT_KEYS,
    UNIT,
    Entry,
    Record,
)
from commentree.passes.record.scope import ScopeItem, read_path, read_range, read_scope
from commentree.phrases import plural
from commentree.syntax.decoding import Source
from commentree.syntax.languages import catalog

_MOST_NAMED = 10
_JUDGE_PENDING = "Judge all that `commentree show --pending` lists."

T = TypeVar("T")


class RecordFault(NamedTuple):
    line: int
    """The line in the record's text."""
    cause: str
    remedy: str


class _Block:
    """The fields of the header or of one entry, as they were typed."""

    def __init__(self, line: int, known: tuple[str, ...], faults: list[RecordFault]) -> None:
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
            self._faults.append(RecordFault(number, cause, f"Keep one, or add the missing {UNIT}."))
        else:
            self.fields[key], self._lines[key] = value.strip(), number

    def fault(self, key: str, cause: str, remedy: str) -> None:
        self._faults.append(RecordFault(self._lines.get(key, self.line), cause, remedy))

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


def _blocks(text: str, faults: list[RecordFault]) -> list[_Block]:
    blocks = [_Block(1, HEADER_KEYS, faults)]
    for number, typed in enumerate(text.split("\n"), 1):
        line = typed.replace("\ufeff", "").strip()
        if "\0" in line:
            faults.append(
                RecordFault(number, "the line holds a NUL byte", "Save the record as UTF-8.")
            )
        if line.startswith(UNIT):
            blocks.append(_Block(number, ENTRY_KEYS, faults))
        elif line and line not in (OPENER, CLOSER):
            blocks[-1].add(number, line)
    return blocks


def _commit_id(text: str) -> str:
    if not COMMIT_ID.fullmatch(text):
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


def _languages(text: str) -> dict[str, str | None]:
    try:
        found = msgspec.convert(json.loads(text), dict[str, str | None])
    except (msgspec.ValidationError, RecursionError) as error:
        raise ValueError(str(error)) from error
    for name in set(found.values()):
        if name is not None and catalog.resolve(name) != name:
            raise ValueError(f"{name!r} is unknown")
    return found


def _header(block: _Block) -> Record:
    read, optional = block.read, block.texts("format", *OPTIONAL_KEYS)
    if optional["format"] not in ("", FORMAT):
        block.fault("format", f"format {optional['format']} is unknown", "Upgrade commentree.")
    reason = optional["narrowing_reason"]
    if reason and not reason.lower().startswith(NARROWING_REASONS):
        remedy = f"Start it with `{'` or `'.join(NARROWING_REASONS)}`."
        block.fault("narrowing_reason", f"`narrowing_reason`: {reason!r} is not allowed", remedy)
    by_id = "Write the id that `git rev-parse` prints, never a branch or HEAD."
    remedy = "Give a JSON object with each file's language, or upgrade commentree."
    languages = read(LANGUAGES, _languages, remedy) if LANGUAGES in block.fields else None
    return Record(
        baseline_sha=read("baseline_sha", _commit_id, by_id) or "",
        pass_kind=read("pass_kind", str, "Write `pass_kind: comment`.") or "",
        unit_rule=read("unit_rule", lambda t: t.split()[0], "Name one of `commentree rules`.")
        or "",
        scope=read("scope", _scope, "List files from the root, with commas between.") or (),
        floor=read("floor", _floor, f"Choose from {', '.join(FLOORS)}.") or "",
        floor_observed=read("floor_observed", str, "Write a commit or an ISO date.") or "",
        languages=languages or {},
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
        near, names = dispositions.nearest(typed), (f"`{each.name}`" for each in dispositions.ALL)
        remedy = f"Did you mean `{near.name}`?" if near else f"Choose from {', '.join(names)}."
        block.fault("disposition", f"{where} has the unknown disposition {typed!r}", remedy)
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
        **block.texts(*TEXT_KEYS),
    )


def _report_pending(blocks: list[_Block]) -> None:
    """One fault for each file, which names its pending entries; or for many, one that counts."""
    by_file: dict[str, list[_Block]] = {}
    for block in blocks:
        if not block.fields.get("disposition"):
            by_file.setdefault(block.fields.get("file", "?"), []).append(block)
    pending = [block for own in by_file.values() for block in own]
    if len(pending) > _MOST_NAMED:
        cause = f"{len(pending):,} pending in {plural(len(by_file), 'file')}, with no disposition"
        pending[0].fault("disposition", cause, _JUDGE_PENDING)
        return
    for file, own in by_file.items():
        lines = ", ".join(block.fields.get("lines", "?") for block in own)
        cause = f"{file}:{lines} {'are' if own[1:] else 'is'} pending, with no disposition"
        own[0].fault("disposition", cause, _JUDGE_PENDING)


def inspect(data: bytes, finished: bool = True) -> tuple[Record, list[RecordFault]]:
    """The record as far as it can be read, and each fault. If `finished`, none may be pending."""
    faults: list[RecordFault] = []
    header, *blocks = _blocks(Source(data).view.decode(), faults)
    record = _header(header)
    record.entries = [entry for block in blocks if (entry := _entry(block, finished))]
    if finished:
        _report_pending(blocks)
    return record, sorted(faults, key=lambda fault: fault.line)


def parse(data: bytes, name: str = "the record") -> Record:
    """A well-formed record, which may have pending entries."""
    record, faults = inspect(data, finished=False)
    if faults:
        more = f" (and {len(faults) - 1} more)" if faults[1:] else ""
        raise CommentreeError(f"{name}:{faults[0].line}: {faults[0].cause}{more}", faults[0].remedy)
    return record
