"""Which lanes run on a file, and how much each of their findings weighs."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Literal

from commentree.checking.declared.building import available, unknown_in
from commentree.checking.findings import Tier
from commentree.checking.lane import Command, Lane
from commentree.config.config_file import LANE_GROUPS
from commentree.config.declarations import Level
from commentree.config.governing import Config
from commentree.corpus.revision import Revision
from commentree.errors import BadArgument

Shortlist = Literal["short", "long", "uncut"]
"""How much of a lane's ranking is reported. `short`: the first five of the comments that pass its
threshold. `uncut`: the others that pass it too. `long`: the first twelve that pass a lower one."""


class Levels:
    """The lanes of one command. With `asked`, those run and no others, even if they are off.

    Among the names, `default` stands for the lanes that are on, and `all` for every lane.
    """

    def __init__(
        self,
        command: Command,
        asked: Sequence[str] = (),
        has_change: bool = True,
        conditions: Sequence[Callable[[Lane], bool]] = (),
        shortlist: Shortlist = "short",
    ) -> None:
        self.shortlist = shortlist
        self._command, self._asked = command, set(asked or ["default"])
        self._has_change, self._conditions = has_change, conditions
        self.lanes = cache(self._lanes)
        """The lanes that run on the files of a config: those that are on for any of its paths."""

    def only(self, condition: Callable[[Lane], bool]) -> "Levels":
        """The same, without the lanes that fail a condition."""
        conditions = (*self._conditions, condition)
        return Levels(
            self._command, list(self._asked), self._has_change, conditions, self.shortlist
        )

    def require_known(self, tree: Revision) -> None:
        """Refuse a name that was asked for, unless it is built in or some config declares it."""
        for name in sorted(unknown_in(tree, self._asked.difference(LANE_GROUPS))):
            known = ", ".join(available(tree.config))
            raise BadArgument(f"unknown lane {name!r}", f"Choose from {known}.")

    def _lanes(self, config: Config) -> tuple[Lane, ...]:
        by_path = (t for layer in config.layers for t in layer.values.lanes_by_path.values())
        tables = [config.levels, *by_path]
        return tuple(
            lane
            for lane in available(config).values()
            if all(condition(lane) for condition in self._conditions)
            if self._is_asked(lane) or any(self._is_on(lane, tables[0] | t) for t in tables)
        )

    def runs(self, name: str, config: Config) -> bool:
        return any(lane.name == name for lane in self.lanes(config))

    def _can_run(self, lane: Lane) -> bool:
        return self._has_change or "change" not in lane.needs

    def _is_asked(self, lane: Lane) -> bool:
        if lane.name in self._asked or (lane.part_of and lane.part_of.name in self._asked):
            return True
        is_among_all = lane.is_about_comments or self._command == "check"
        return "all" in self._asked and is_among_all and self._can_run(lane)

    def _is_on(self, lane: Lane, levels: dict[str, Level]) -> bool:
        level = level_set(lane, levels)
        is_on = level != "off" if level else self._command in lane.default_in
        return is_on and "default" in self._asked and self._can_run(lane)

    def of(self, lane: Lane, tier: Tier, config: Config, path: str) -> Level:
        """The level of a finding. A lane that was asked for warns, though the config has it off."""
        levels = config.lanes_for(path)
        level = level_set(lane, levels)
        if level == "off":
            is_off_everywhere = config.levels.get(lane.name) == "off"
            return "warning" if is_off_everywhere and self._is_asked(lane) else "off"
        if not (self._is_asked(lane) or self._is_on(lane, levels)):
            return "off"
        return level or usual_level(lane, tier)


def level_set(lane: Lane, levels: dict[str, Level]) -> Level | None:
    """The level that a config sets. A wider lane's holds for its part, unless it is `off`."""
    wider = levels.get(lane.part_of.name) if lane.part_of else None
    return levels.get(lane.name, None if wider == "off" else wider)


def usual_level(lane: Lane, tier: Tier) -> Level:
    """A fact is an error and a guess a warning, and so is all of a lane that `check` leaves off."""
    return "error" if tier == "derived" and "check" in lane.default_in else "warning"
