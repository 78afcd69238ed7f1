"""The lanes as Markdown, which reads well enough in a terminal too."""

from collections.abc import Iterator

from commentree.phrases import plural
from commentree.report.text import backticks
from commentree.service.lanes import LaneInfo, Tested

COLUMNS = ("Lane", "In check", "In audit", "Fixes", "Finds")


def row(lane: LaneInfo) -> tuple[str, ...]:
    """A lane's cells under `COLUMNS`."""
    fixes = {"never": "", "always": "yes"}.get(lane.fix, lane.fix)
    return lane.name, lane.level, lane.audit, fixes, lane.summary


def outcome(tested: Tested) -> Iterator[str]:
    """The lines that say how the examples fared."""
    for miss in tested.misses:
        yield f"{miss.config}: {miss.lane}: an example in `{miss.expected}` fails: {miss.problem}"
        yield from (f"    {line}" for line in miss.example.splitlines())
    passed = f"{tested.examples - len(tested.misses):,} of {plural(tested.examples, 'example')}"
    yield f"{passed} passed. The built-in lanes' own examples are not run."


def explained(lane: LaneInfo) -> Iterator[str]:
    """The paragraphs that say what a lane finds, and show it."""
    yield lane.text
    if lane.settings:
        import tomlkit

        keys = tomlkit.dumps({"lanes": {lane.name: lane.settings}})
        yield f"The config sets:\n\n{backticks(keys, 3)}toml\n{keys}{backticks(keys, 3)}"
    for title, examples in (("It reports:", lane.invalid), ("It leaves alone:", lane.valid)):
        yield from [title] if examples else []
        for example in examples:
            fence = backticks(example.text, 3)
            yield f"{fence}{example.language}\n{example.text.rstrip()}\n{fence}"
