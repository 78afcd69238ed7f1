"""The record of a pass: its fields, its text form, and where it is kept. Start at `model`."""

from commentree.passes.record.model import (
    EXAMINED,
    FLOORS,
    NARROWING_REASONS,
    OPENER,
    REBASED_FROM,
    REJECTED,
    SETTLED,
    SPLIT,
    Entry,
    Record,
)
from commentree.passes.record.reading import RecordFault, inspect, parse
from commentree.passes.record.writing import one_line, render

__all__ = [
    "EXAMINED",
    "FLOORS",
    "NARROWING_REASONS",
    "OPENER",
    "REBASED_FROM",
    "REJECTED",
    "SETTLED",
    "SPLIT",
    "Entry",
    "Record",
    "RecordFault",
    "inspect",
    "one_line",
    "parse",
    "render",
]
