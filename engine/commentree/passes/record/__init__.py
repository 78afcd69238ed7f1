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
from commentree.passes.record.reading import RecordFault, all_in_message, in_message, inspect, parse
from commentree.passes.record.writing import for_message, one_line, render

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
    "all_in_message",
    "for_message",
    "in_message",
    "inspect",
    "one_line",
    "parse",
    "render",
]
