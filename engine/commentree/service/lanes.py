"""Lists the lanes with their levels, and explains them."""

import os

from msgspec import Struct

from commentree.checking import lanes as declared
from commentree.checking.lane import Command, Example, Fix, Lane
from commentree.checking.levels import Levels, available
from commentree.config.config_file import Level
from commentree.corpus.paths import relative
from commentree.corpus.revision import Revision


class LaneInfo(Struct):
    name: str
    level: Level
    """The lane's level in `check`. Where it is `error` by default, a guess is still a warning."""
    audit: Level
    """Its level in an audit, which for some lanes needs `--since`."""
    fix: Fix
    summary: str
    text: str
    invalid: tuple[Example, ...]
    """Examples that the lane reports."""
    valid: tuple[Example, ...]
    """Examples that it leaves alone."""


class LaneList(Struct, omit_defaults=True):
    lanes: list[LaneInfo]
    warnings: tuple[str, ...] = ()


def lanes(name: str | None = None, folder: str = ".") -> LaneList:
    """Every lane, or the one that is named, with the levels that it has in a folder."""
    disk = Revision.around(folder)
    file = f"{relative(os.path.realpath(folder), disk.root)}/*".lstrip("/")
    config = disk.config.of(file)

    def level(command: Command, lane: Lane) -> Level:
        levels = Levels(command)
        return levels.of(lane, lane.tier, config, file) if levels.runs(lane.name, config) else "off"

    listed = [
        LaneInfo(
            lane.name, level("check", lane), level("audit", lane),
            lane.fix, lane.summary, lane.text, lane.invalid, lane.valid,
        )
        for lane in ([declared.named(name)] if name else available(config))
    ]  # fmt: skip
    return LaneList(listed, config.warnings)


def lane_names() -> list[str]:
    """The names of the built-in lanes."""
    return list(declared.built_in())


def require_lane(word: str) -> str:
    """The word, if it names a lane or a group of them."""
    return word if word in declared.GROUPS else declared.named(word).name


def explain_lane(name: str) -> str:
    """A lane's text, whose first line says what it finds."""
    return declared.named(name).text
