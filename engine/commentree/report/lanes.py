"""The lanes as Markdown, which reads well enough in a terminal too."""

from collections.abc import Iterator

from commentree.report.text import backticks
from commentree.service.lanes import LaneInfo

COLUMNS = ("Lane", "In check", "In audit", "Fixes", "Finds")


def row(lane: LaneInfo) -> tuple[str, ...]:
    """A lane's cells under `COLUMNS`."""
    fixes = {"never": "", "always": "yes"}.get(lane.fix, lane.fix)
    return lane.name, lane.level, lane.audit, fixes, lane.summary


def explained(lane: LaneInfo) -> Iterator[str]:
    """The paragraphs that say what a lane finds, and show it."""
    yield lane.text
    for title, examples in (("It reports:", lane.invalid), ("It leaves alone:", lane.valid)):
        yield from [title] if examples else []
        for example in examples:
            fence = backticks(example.text, 3)
            yield f"{fence}{example.language}\n{example.text.rstrip()}\n{fence}"
