"""The audit's findings on the units of a worksheet. That layer lies above the pass's."""

from collections.abc import Sequence

from commentree.audit.evidence import evidence
from commentree.audit.findings import Finding
from commentree.consolidation.judging.worksheet import Row, Worksheet


def evidence_for(sheet: Worksheet, rows: Sequence[Row]) -> dict[str, list[Finding]]:
    """By unit id."""
    sheet.workspace.rest()
    units = [row.unit for row in rows]
    return evidence(sheet.workspace.root, units, sheet.rule.name, sheet.baseline)
