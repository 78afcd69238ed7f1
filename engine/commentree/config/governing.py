"""The config that governs a file: those of its folder and of each above it, merged."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache, cached_property
from itertools import product

from msgspec import structs

from commentree.config import config_file, globs
from commentree.config.config_file import FILENAME, Layer, Values
from commentree.config.declarations import Level, Reader
from commentree.errors import CommentreeError
from commentree.unit.rules import BUILT_IN, DEFAULT, Rule

_LISTS = ("protect", "exclude", "tests")
"""The keys that add up. For any other the nearest file wins, in a table entry by entry."""


class Config:
    """The config of one folder, which leads to that of any other. Paths count from the root.

    Outside git the files above the root count too, and `prefix` leads from the top down to it.
    """

    def __init__(
        self,
        layers: tuple[Layer, ...] = (),
        prefix: str = "",
        at: "Callable[[str], Config] | None" = None,
        loaded: list[Layer] | None = None,
    ) -> None:
        self.layers = layers
        """The files, the nearest first."""
        self.at: Callable[[str], Config] = at or (lambda folder: self)
        """The config of the files in a folder."""
        self._prefix, self.loaded = prefix, list(layers) if loaded is None else loaded
        """Every config file of this tree that was read so far."""
        self.values, self.rules = Values(), dict(BUILT_IN)
        for layer in reversed(layers):
            self.values, self.rules = _merged(self.values, layer), self.rules | layer.rules

    def of(self, path: str) -> "Config":
        """The config that governs a file."""
        return self.at(path.rpartition("/")[0])

    def protecting(self, path: str) -> tuple[str, ...]:
        """The `protect` patterns that hold in a file."""
        return self.of(path).values.protect

    def nearest_only(self) -> "Config":
        """The nearest file alone, for every path, which is how releases before 0.2 read a tree."""
        return Config(self.layers[:1], self._prefix)

    def and_outer(self) -> list["Config"]:
        """The config as each of its files sees it, the outermost first."""
        return [Config(self.layers[n:], self._prefix) for n in reversed(range(len(self.layers)))]

    def with_protection_of(self, *others: "Config") -> "Config":
        """This config, with the `protect` that other versions of the tree have in each folder."""

        @cache
        def at(folder: str) -> Config:
            return protected(self.at(folder), [other.at(folder) for other in others])

        def protected(config: Config, by: Iterable[Config]) -> Config:
            protect = dict.fromkeys(pattern for each in by for pattern in each.values.protect)
            changed = Config(config.layers, self._prefix, at, self.loaded)
            changed.values = structs.replace(config.values, protect=tuple(protect))
            return changed

        return protected(self, others)

    @property
    def warnings(self) -> tuple[str, ...]:
        """The likely mistakes in the `loaded` files, such as unknown keys."""
        return tuple(warning for layer in self.loaded for warning in layer.warnings)

    def refuse_warnings(self) -> None:
        """Make a warning an error, as an edit must: it may be about a misspelt `protect`."""
        for warning in (warning for layer in self.layers for warning in layer.warnings):
            raise CommentreeError(warning, "Correct or remove that key. Nothing was written.")

    def folder_of(self, key: str) -> str:
        """The folder from which a path under this key counts: that of the file that sets it."""
        setting = [layer for layer in self.layers if key in layer.keys] or self.layers
        return setting[0].folder if setting else ""

    def rule(self, name: str | None = None) -> Rule:
        name = name or self.values.unit_rule or DEFAULT
        if name not in self.rules:
            raise CommentreeError(
                f"unknown unit rule {name!r}",
                f"Choose from {', '.join(self.rules)}, or declare it in {FILENAME}.",
            )
        return self.rules[name]

    def in_rule(self, rule: Rule, path: str) -> bool:
        """Whether a rule's `include` and `exclude` admit a path."""
        if rule.include is None and not rule.exclude:
            return True
        folder = next((layer.folder for layer in self.layers if rule.name in layer.rules), "")
        included, excluded = (globs.matcher(p, folder) for p in (rule.include or (), rule.exclude))
        path = self._prefix + path
        return (rule.include is None or included(path)) and not excluded(path)

    def excludes(self, path: str) -> bool:
        return any(
            globs.matcher(layer.values.exclude, layer.folder)(self._prefix + path)
            for layer in self.layers
        )

    def calls_test(self, path: str) -> bool | None:
        """Whether `tests` makes a file test code, or None. The last matching pattern wins."""
        for layer in self.layers:
            for pattern in reversed(layer.values.tests):
                if globs.matcher((pattern.removeprefix("!"),), layer.folder)(self._prefix + path):
                    return not pattern.startswith("!")
        return None

    def language_of(self, path: str) -> str | None:
        """The language that `languages` gives a file. The last matching pattern wins."""
        named = (name for matches, name in self._languages if matches(self._prefix + path))
        return next(named, None)

    @cached_property
    def _languages(self) -> list[tuple[Callable[[str], bool], str]]:
        return [
            (globs.matcher((glob,), layer.folder), name)
            for layer in self.layers
            for glob, name in reversed(layer.values.languages.items())
        ]

    def in_lane(self, names: Sequence[str], path: str) -> bool:
        """Whether a lane's `include` and `exclude` admit a path. Each counts from its own file.

        `names` are those that stand for the lane, the widest first.
        """
        included, excluded = True, False
        for layer, name in product(reversed(self.layers), names):
            if (lane := layer.lanes.get(name)) and lane.include is not None:
                included = globs.matcher(lane.include, layer.folder)(self._prefix + path)
            if lane and lane.exclude is not None:
                excluded = globs.matcher(lane.exclude, layer.folder)(self._prefix + path)
        return included and not excluded

    @cached_property
    def levels(self) -> dict[str, Level]:
        """The levels that `lanes` sets."""
        return {n: level for layer in reversed(self.layers) for n, level in _levels(layer).items()}

    def lanes_for(self, path: str) -> dict[str, Level]:
        """The levels that `lanes` and `lanes_by_path` set for a file."""
        levels: dict[str, Level] = {}
        for layer in reversed(self.layers):
            levels |= _levels(layer)
            for glob, table in layer.values.lanes_by_path.items():
                levels |= table if globs.matcher((glob,), layer.folder)(self._prefix + path) else {}
        return levels


def _levels(layer: Layer) -> dict[str, Level]:
    return {name: lane.level for name, lane in layer.lanes.items() if lane.level}


def _merged(outer: Values, layer: Layer) -> Values:
    changes = {}
    for key in layer.keys:
        far, near = getattr(outer, key), getattr(layer.values, key)
        if key in _LISTS:
            near = (*far, *near)
        changes[key] = far | near if isinstance(near, dict) else near
    return structs.replace(outer, **changes)


def find(read: Reader, prefix: str = "") -> Config:
    """The config of a tree's root. Each folder's file is read once, when it is first needed."""
    known: dict[str, Config] = {}
    loaded: list[Layer] = []

    def at(folder: str) -> Config:
        return from_top(f"{prefix}{folder}/" if folder else prefix)

    def from_top(folder: str) -> Config:
        missing = []
        while folder not in known:
            missing.append(folder)
            folder = folder[: folder.rfind("/", 0, -1) + 1] if folder else "/"
        config = known[folder]
        for folder in reversed(missing):
            if layer := config_file.load(read, folder):
                loaded.append(layer)
                config = Config((layer, *config.layers), prefix, at, loaded)
            known[folder] = config
        return config

    known["/"] = Config((), prefix, at, loaded)
    return at("")
