"""How much each finding weighs: the config's word for its lane and path, or else the default."""

from collections.abc import Iterable, Sequence

from msgspec import structs

from commentree.checking import lanes
from commentree.checking.findings import Finding
from commentree.config.config_file import FILENAME, Level
from commentree.corpus.revision import Revision
from commentree.errors import CommentreeError

_OFF = frozenset(("drift", "duplicate", "history", "todo", "undocumented"))


class Levels:
    """With `asked`, those lanes run and no others, whatever the config turns off."""

    def __init__(self, tree: Revision, asked: Sequence[str] = ()) -> None:
        self._config = config = tree.config
        self._general = config.values.lanes
        tables = [
            table
            for layer in config.loaded
            for table in (layer.values.lanes, *layer.values.lanes_by_path.values())
        ]
        known = lanes.names()
        if unknown := [name for table in tables for name in table if name not in known]:
            raise CommentreeError(
                f"{FILENAME} names an unknown lane, {unknown[0]!r}",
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
        lane, path = finding.check, finding.sites[0].path
        config = self._config.of(path)
        general = config.values.lanes.get(lane, "off" if lane in _OFF else None)
        level = config.lanes_for(path).get(lane, general)
        if level == general == "off" and lane in self._forced:
            return "warning"
        return level or ("error" if finding.tier == "derived" else "warning")
