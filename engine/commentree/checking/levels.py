"""How much each finding weighs: the config's word for its lane and path, or else the default."""

from collections.abc import Iterable, Sequence

from msgspec import structs

from commentree.checking import lanes
from commentree.checking.findings import Finding
from commentree.config import globs
from commentree.config.config_file import FILENAME, Level
from commentree.corpus.discovery.trees import Tree
from commentree.errors import CommentreeError

_OFF = frozenset(("drift", "duplicate", "history", "todo", "undocumented"))


class Levels:
    """With `asked`, those lanes run and no others, whatever the config turns off."""

    def __init__(self, tree: Tree, asked: Sequence[str] = ()) -> None:
        config, self._prefix = tree.config, tree.config_prefix
        self._general = config.values.lanes
        self._by_path = [
            (globs.matcher([glob], config.folder), levels)
            for glob, levels in config.values.lanes_by_path.items()
        ]
        tables = [self._general, *config.values.lanes_by_path.values()]
        known = lanes.names()
        if unknown := [name for table in tables for name in table if name not in known]:
            raise CommentreeError(
                f"{config.folder}{FILENAME} names an unknown lane, {unknown[0]!r}",
                f"Choose from {', '.join(known)}.",
            )
        on = {name for table in tables for name, level in table.items() if level != "off"}
        default = on | {name for name in known if name not in _OFF and name not in self._general}
        self._forced = set(known if "all" in asked else asked) - {"default"}
        self.lanes = sorted(self._forced | (default if "default" in asked or not asked else set()))
        """The lanes that are on for any path."""

    def weigh(self, findings: Iterable[Finding]) -> list[Finding]:
        """The findings with their levels, without those that are off."""
        return [structs.replace(f, level=level) for f in findings if (level := self.of(f)) != "off"]

    def of(self, finding: Finding) -> Level:
        """By default a fact is an error, and a guess a warning. The last matching path wins."""
        lane, path = finding.check, self._prefix + finding.sites[0].path
        for matches, levels in reversed(self._by_path):
            if lane in levels and matches(path):
                return levels[lane]
        level = self._general.get(lane, "off" if lane in _OFF else None)
        if level == "off" and lane in self._forced:
            return "warning"
        return level or ("error" if finding.tier == "derived" else "warning")
