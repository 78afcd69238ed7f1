"""Finds the phrases that tell of a past change, a ticket or a date."""

import re
from collections.abc import Iterator

from commentree.checking.detector import Detector, Mark
from commentree.checking.lanes.todo.detector import TAG, TICKET
from commentree.checking.parsed import ParsedFile, ParsedUnit

_CHANGED = (
    "(?:added|changed|fixed|introduced|migrated|modified|moved|refactored|removed|renamed"
    "|replaced|reverted|rewritten|rewrote|switched|updated|upgraded)"
)
_NARRATION = re.compile(
    rf"""(?imx)
      \b(?:we|i|this|it|that|which|there|code|function|method)\ (?:\w+ly\ )?used\ to\ \w+
    | \bused\ to\ (?:be|have)\b
    | \b(?:previously|originally|formerly|historically),?\ (?:we|this|it|there|was|were)\b
    | (?:^[\ \t]*+|\.\s+)(?:previously|originally|formerly|historically)(?:,|\ the\b|\ used\b)
    | \b(?:this|it|we)\ (?:was\ |were\ |had\ )?(?:previously|originally|formerly)\b
    | \bin\ (?:an?\ |the\ )?(?:earlier|previous|old|older)\ (?:versions?|implementation)\ of\ this
    | \b(?:we|i)\ (?:have\ |recently\ )?(?:migrated|refactored|renamed|reverted|rewrote|switched)\b
    | ^[\ \t]*+(?:changed|migrated|moved|renamed|switched|updated|upgraded)\b[^.\n]*\b(?:from|to)\b
    | ^[\ \t]*+(?:refactored|reverted|rewritten|rewrote|changelog|revision\ history)\b
    | ^[\ \t]*+replaced\b[^.\n]*\bwith\b
    | \b{_CHANGED}\ (?:in|since|as\ of)
      \ (?:v|version\ |release\ |commit\ |PR\ |sprint\ )?\#?\d[\w.]+
    | ^[\ \t]*+fixed\ (?:a\ |the\ |an\ )?(?:bug|crash|issue|regression)\b
    """
)
_MONTH = "(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]*"
_YEAR = r"(?:19[89]|20[0-4])\d"
_DATE = (
    rf"\b(?:{_YEAR}[-/]\d\d[-/]\d\d|\d\d?[/.]\d\d?[/.]{_YEAR}|{_MONTH}\.? (?:\d\d?,? )?{_YEAR})\b"
)
# A date alone is mostly sample data.
_DATED = re.compile(
    rf"(?im)(?:(?:\b{_CHANGED}|\bcreated|\bwritten|\bas of)\b[^.\n]{{0,60}}?|^[^\w\n]*+)({_DATE})"
    r"(?![T\d]| \d\d:)"
)


def _history_in(body: str) -> tuple[str, str] | None:
    if match := _NARRATION.search(body):
        return "narrates a past change", match[0]
    if match := _DATED.search(body):
        return "carries a date", match[1]
    if (match := TICKET.search(body)) and not TAG.search(body):
        return "cites a ticket", match[0]
    return None


def _examine(file: ParsedFile, units: list[ParsedUnit]) -> Iterator[Mark]:
    for unit in units:
        if found := _history_in(unit.body):
            what, words = found[0], " ".join(found[1].lstrip(".").split())
            message = f'The comment {what} ("{words}"): a candidate for a decision record.'
            yield Mark(unit.index, f"the comment {what}", message)


DETECTOR = Detector(_examine)
