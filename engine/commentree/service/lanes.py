"""Lists the lanes with their levels, and explains them."""

import os
from typing import Any, Literal

from msgspec import Struct, to_builtins

from commentree.checking import lanes as declared
from commentree.checking.declared.building import available
from commentree.checking.lane import Command, Example, Fix, Lane
from commentree.checking.levels import Levels
from commentree.config.declarations import Level, keys_set
from commentree.config.governing import Config
from commentree.corpus.options import Options
from commentree.corpus.paths import relative
from commentree.corpus.reader import Reader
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
    settings: dict[str, Any]
    """The keys that the config sets, other than the level and the examples."""


class Miss(Struct):
    """An example on which a lane is wrong."""

    config: str
    lane: str
    expected: Literal["invalid", "valid"]
    example: str
    problem: str


class Tested(Struct):
    examples: int = 0
    """How many examples the configs give. Those of the built-in lanes are not run."""
    misses: list[Miss] = []
    warnings: tuple[str, ...] = ()


class LaneList(Struct, omit_defaults=True):
    lanes: list[LaneInfo]
    warnings: tuple[str, ...] = ()


def lanes(name: str | None = None, folder: str = ".") -> LaneList:
    """Every lane, or the one that is named, with the levels that it has in a folder."""
    disk = Revision.around(folder)
    file = f"{relative(os.path.realpath(folder), disk.root)}/*".lstrip("/")
    config = disk.config.of(file)
    if name and name not in available(config):
        config = _declaring(disk, name)
        file = f"{config.layers[0].folder}*"

    def level(command: Command, lane: Lane) -> Level:
        levels = Levels(command)
        return levels.of(lane, lane.tier, config, file) if levels.runs(lane.name, config) else "off"

    listed = [
        LaneInfo(
            lane.name, level("check", lane), level("audit", lane), lane.fix, lane.summary,
            lane.text, lane.invalid, lane.valid, _settings(config, lane.name),
        )
        for lane in available(config).values()
        if name in (None, lane.name)
    ]  # fmt: skip
    return LaneList(listed, config.warnings)


def _declaring(disk: Revision, name: str) -> Config:
    """The first config in the tree that has a lane."""
    for config in disk.configs():
        if name in available(config):
            return config
    raise declared.unknown(f"unknown lane {name!r}", available(disk.config))


def _settings(config: Config, name: str) -> dict[str, Any]:
    own = (keys_set(layer.lanes[name]) for layer in reversed(config.layers) if name in layer.lanes)
    keys = {key: value for each in own for key, value in each.items()}
    return {key: to_builtins(keys[key]) for key in keys if key not in ("level", "valid", "invalid")}


def test_examples(name: str | None = None, folder: str = ".") -> Tested:
    """Run the examples of each config above or below a folder, for every lane or one."""
    from commentree.checking.declared.examples import problems

    disk, tested = Revision.around(folder), Tested()
    inside = relative(os.path.realpath(folder), disk.root)
    here = disk.config.of(f"{inside}/*".lstrip("/"))
    if name and name not in available(here):
        _declaring(disk, name)
    configs = [*here.and_outer(), *disk.configs(inside)]
    with Reader(Options()) as reader:
        for path, config in {c.layers[0].path: c for c in configs if c.layers}.items():
            for key, own in config.layers[0].lanes.items():
                lane = available(config)[key]
                cases = [(example, True) for example in lane.invalid if own.invalid]
                cases += [(example, False) for example in lane.valid if own.valid]
                if name in (None, key):
                    tested.examples += len(cases)
                    tested.misses += [
                        Miss(path, key, "invalid" if is_invalid else "valid", example.text, problem)
                        for (example, is_invalid), problem in problems(reader, config, lane, cases)
                    ]
    tested.warnings = here.warnings
    return tested


def lane_names() -> list[str]:
    """The names of the built-in lanes."""
    return list(declared.built_in())


def explain_lane(name: str) -> str:
    """A built-in lane's text, whose first line says what it finds."""
    return declared.named(name).text
