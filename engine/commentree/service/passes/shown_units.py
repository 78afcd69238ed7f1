"""A unit as `show` gives it, inside a pass or outside."""

from collections.abc import Iterable
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict

from commentree.checking.findings import Finding
from commentree.corpus.files import File
from commentree.passes.intake.escalation import Escalation
from commentree.passes.record import REJECTED, Entry
from commentree.syntax import highlighting
from commentree.syntax.sources import source_of
from commentree.unit.attachment import Attachment
from commentree.unit.model import Unit

_MOST_HIGHLIGHTED = 200_000


class ShownUnit(Unit, frozen=True, kw_only=True):
    short_id: str
    """A start of the id that is enough to name the unit."""
    disposition: str | None
    basis: str | None
    guarded: str | None
    """Why a program may read the unit."""
    unguard: str | None
    title: str | None
    retained: str | None
    rejected: str | None
    code: str
    code_start_line: int | None
    code_end_line: int | None
    intake: dict[str, Any] | None
    """The first of `escalations`."""
    escalations: list[dict[str, Any]]
    evidence: list[Finding]


class BaselineFile(Struct, frozen=True):
    path: str
    language: str
    lines: list[str]

    def runs(self, coloured: bool) -> list[list[highlighting.Run]]:
        """Each line as runs of text with their roles. A very long file gets no roles."""
        if coloured and sum(map(len, self.lines)) < _MOST_HIGHLIGHTED:
            return highlighting.highlight(self.lines, self.path, self.language)
        return highlighting.uncoloured(self.lines)


def sources_of(files: Iterable[File]) -> dict[str, BaselineFile]:
    return {
        f.path: BaselineFile(f.path, f.language or "", source_of(f.data, f.language).lines())
        for f in files
    }


class Facts(Struct):
    """What is known of some units, by id."""

    code: dict[str, Attachment]
    escalated: dict[str, list[Escalation]]
    evidence: dict[str, list[Finding]]
    guarded: dict[str, str]
    digits: int
    """The length of a short id."""

    def describe(self, unit: Unit, entry: Entry | None = None) -> ShownUnit:
        entry = entry or Entry(file=unit.path, start=unit.start_line, end=unit.end_line)
        code = self.code[unit.id]
        escalations = [each.as_json() for each in self.escalated.get(unit.id, ())]
        return ShownUnit(
            **asdict(unit),
            short_id=unit.id[: self.digits],
            disposition=entry.disposition.name if entry.disposition else None,
            basis=entry.basis or None,
            guarded=self.guarded.get(unit.id),
            unguard=entry.unguard or None,
            title=entry.title or None,
            retained=entry.retained or None,
            rejected=entry.extra.get(REJECTED),
            code=code.text,
            code_start_line=code.start_line or None,
            code_end_line=code.end_line or None,
            intake=escalations[0] if escalations else None,
            escalations=escalations,
            evidence=self.evidence.get(unit.id, []),
        )
