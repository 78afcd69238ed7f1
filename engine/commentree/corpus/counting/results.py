"""What a count gives."""

from typing import ClassVar, Literal, get_args

from msgspec import Struct, field, structs

from commentree.corpus.files import Problem
from commentree.schema import SCHEMA
from commentree.syntax.interface.model import Item
from commentree.syntax.languages.language import Kind, Placement

By = Literal["language", "directory", "file", "kind", "owner", "root"]
Every = Literal["week", "month", "tag"]

UNOWNED = "(unowned)"
"""The key of the row for the files that nobody owns."""

_KINDS, _PLACEMENTS = dict.fromkeys(get_args(Kind), 0), dict.fromkeys(get_args(Placement), 0)


class Tally(Struct, kw_only=True):
    """One row of a count, or its total."""

    key: str | None = None
    keys: dict[str, str] | None = None
    """With more than one `--by`, the row's name under each."""
    files: int = 0
    units: int = 0
    protected: int = 0
    kinds: dict[str, int] = field(default_factory=_KINDS.copy)
    placements: dict[str, int] = field(default_factory=_PLACEMENTS.copy)
    lines: int = 0
    code_lines: int = 0
    comment_lines: int = 0
    mixed_lines: int = 0
    blank_lines: int = 0
    definitions: int | None = None
    documented: int | None = None
    change: "Tally | None" = None
    """With `--against`, how much each number has grown since the merge base."""

    @property
    def undocumented(self) -> int:
        return (self.definitions or 0) - (self.documented or 0)


class Point(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """The count of one commit in a history."""

    commit: str | None = None
    commits: dict[str, str] | None = None
    """In place of `commit`, that of each of several repositories."""
    date: str
    """The commit's, in UTC. Of several, the latest."""
    tag: str | None = None
    total: Tally
    rows: list[Tally]

    def commit_of(self, row: Tally) -> str | None:
        """The commit that a row was counted at. Of several repositories, only a root's has one."""
        root = row.keys.get("root") if row.keys else row.key
        return self.commit or (self.commits or {}).get(root or "")


class FileCount(Struct, frozen=True):
    """One file of a count, for the page."""

    path: str
    root: str | None
    owners: tuple[str, ...]
    tally: Tally
    undocumented: list[Item]


class Count(Struct, frozen=True, omit_defaults=True):
    schema: ClassVar[int] = SCHEMA
    rule: str
    total: Tally
    rows: list[Tally]
    problems: list[Problem]
    commit: str | None = None
    """The commit that was counted, unless it was the working tree."""
    commits: dict[str, str] | None = None
    """In place of `commit`, that of each of several repositories."""
    date: str | None = None
    """The commit's, in UTC. Of several, the latest."""
    base: str | None = None
    """With `--against` in one repository, the merge base."""
    history: list[Point] | None = None
    """The oldest point is first, and the last is this count."""
    not_compared: list[str] | None = None
    """The languages whose definitions were counted by rules not yet compared with their tool's."""


def combined(one: Tally, other: Tally, sign: int = 1) -> Tally:
    """The sum of two tallies' numbers, or with a `sign` of -1 their difference."""
    result = Tally()
    for name, value in structs.asdict(other).items():
        own = getattr(one, name)
        if isinstance(value, int):
            setattr(result, name, own + sign * value)
        elif name in ("kinds", "placements"):
            setattr(result, name, {key: own[key] + sign * value[key] for key in own})
    return result
