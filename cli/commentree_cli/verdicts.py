"""Prints a gate's findings, and exits with its verdict."""

import sys
from collections import Counter
from collections.abc import Iterator
from operator import attrgetter
from typing import TYPE_CHECKING, NoReturn, TextIO

import msgspec

from commentree.report.text import annotation, for_log, plain
from commentree_cli.formats import write_result
from commentree_cli.terminal import has_colour, paint, warn

if TYPE_CHECKING:
    from commentree.service.passes.gate import GateFinding, GateResult

_LABELS = {
    "ok": ("ok", "green"),
    "fail": ("FAIL", "red"),
    "advisory": ("ADVISORY:", "yellow"),
    "note": ("note:", "dim"),
}
_MOST_ALIKE = 10
_ANNOTATIONS = {"fail": "error", "advisory": "warning", "note": "notice"}


def _line(finding: "GateFinding", colour: bool = False) -> str:
    return f"{paint(*_LABELS[finding.level], colour)} {plain(finding.sentence)}"


def _annotation(finding: "GateFinding") -> str:
    if finding.level not in _ANNOTATIONS:
        return for_log(_line(finding))
    level, text = _ANNOTATIONS[finding.level], plain(finding.sentence)
    return annotation(level, text, file=finding.path, line=finding.line, title=finding.gate)


def _summed_up(findings: list["GateFinding"]) -> Iterator["GateFinding"]:
    """Of many findings that differ only in their place, the first few and a count."""
    kind = attrgetter("level", "gate", "message")
    totals, seen = Counter(map(kind, findings)), Counter[object]()
    for finding in findings:
        seen[key := kind(finding)] += 1
        if seen[key] <= _MOST_ALIKE:
            yield finding
        elif seen[key] == _MOST_ALIKE + 1:
            more = f"and {totals[key] - _MOST_ALIKE:,} more like that"
            remedy = "--format json lists them all."
            yield msgspec.structs.replace(
                finding, message=more, remedy=remedy, path=None, line=None
            )


def write_findings(findings: list["GateFinding"], form: str, stream: TextIO) -> None:
    """Print a line for each finding. An advisory that several gates give is printed once."""
    said = attrgetter("level", "message", "path", "line")
    first = {said(finding): finding for finding in reversed(findings)}
    findings = [f for f in findings if f.level != "advisory" or first[said(f)] is f]
    for finding in findings if form == "github" else _summed_up(findings):
        line = _annotation(finding) if form == "github" else _line(finding, has_colour(stream))
        stream.write(f"{line}\n")


def conclude(
    result: "GateResult", form: str, advisory: int = 2, command: str | None = None
) -> NoReturn:
    """Print a verdict and exit. `advisory` is the status where that is the worst finding."""
    warn(result.warnings)
    if form == "json":
        write_result(result, command)
    else:
        write_findings(result.findings, form, sys.stdout)
    sys.exit({"fail": 1, "advisory": advisory}.get(result.verdict, 0))
