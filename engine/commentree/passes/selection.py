"""A pass over some units of its files: those that a change touched, or that the audit marks.

A record names its selection in its header. Every reader works the units out again from git. Once
the pass has a commit, it does so without the cache, so the record's author cannot choose them.
"""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from msgspec import Struct

from commentree.config.config_file import LANE_GROUPS
from commentree.config.governing import Config
from commentree.corpus.options import Options
from commentree.corpus.reader import Reader
from commentree.corpus.workspace import Workspace
from commentree.errors import CommentreeError
from commentree.passes.record.scope import ScopeItem, read_scope, write_scope

if TYPE_CHECKING:
    from commentree.checking.findings import Finding

CHANGED, AUDIT = "changed", "audit"
KEY, PATHS_KEY = "selection", "selection_paths"


class Selection(Struct, frozen=True):
    kind: str
    lanes: tuple[str, ...] = ()
    paths: tuple[str, ...] = ()
    """What the audit was run on, from the root. With none, it was the whole repository."""

    def __str__(self) -> str:
        return f"{self.kind} {','.join(self.lanes)}".rstrip()

    @property
    def description(self) -> str:
        return "that the change touched" if self.kind == CHANGED else "with a finding of the audit"

    def as_fields(self) -> dict[str, str]:
        paths = {PATHS_KEY: write_scope(map(ScopeItem, self.paths))} if self.paths else {}
        return {KEY: str(self), **paths}


def of_audit(
    lanes: Sequence[str], paths: Sequence[str], has_change: bool, config: Config
) -> Selection:
    """An audit's selection. It names each lane, since the defaults may change."""
    from commentree.checking.levels import Levels

    names = tuple(lane.name for lane in Levels("audit", lanes, has_change).lanes(config))
    names += tuple(sorted(set(lanes).difference(names, LANE_GROUPS)))  # Those of nested configs.
    return Selection(AUDIT, names, () if "" in paths else tuple(paths))


def of_header(fields: Mapping[str, str]) -> Selection | None:
    """The selection that a header names, or None for a pass over whole files."""
    if KEY not in fields:
        return None
    kind, *lanes = fields[KEY].replace(",", " ").split() or [""]
    try:
        paths = tuple(item.path for item in read_scope(fields.get(PATHS_KEY, "")))
    except ValueError as error:
        raise CommentreeError(f"`{PATHS_KEY}`: {error}", "Start the pass again.") from error
    if (kind == AUDIT and lanes) or (kind == CHANGED and not lanes and not paths):
        return Selection(kind, tuple(lanes), paths)
    raise CommentreeError(
        f"the record's selection {fields[KEY]!r} is unknown", "Start the pass again, or upgrade."
    )


def findings(
    workspace: Workspace, selection: Selection, config: Config, options: Options
) -> list["Finding"]:
    """What the audit of a selection reports. A suppressed finding is not among them."""
    from commentree.checking.audit import audit
    from commentree.corpus.scanner import Scanner

    paths = [workspace.full(path) for path in selection.paths] or [workspace.root]
    return audit(Scanner(paths, options, config, workspace.reader), selection.lanes).findings


def units(
    workspace: Workspace,
    selection: Selection,
    config: Config,
    rule: str,
    commit: str,
    base: str | None,
    cached: bool,
) -> dict[str, set[str]]:
    """The ids of the selected units at a commit, by path. `base` is where the change began."""
    from commentree.corpus.change import Change, Pairing

    options = Options(rule=rule, cache=cached)
    if selection.kind == AUDIT:
        options = Options(rule=rule, rev=commit, since=base, cache=cached)
        marked = findings(workspace, selection, config, options)
        found = [(site.path, site.unit) for finding in marked for site in finding.sites]
    elif base:
        change = Change(workspace.at(base, config), workspace.at(commit, config))
        touched = Pairing(Reader(options, workspace.reader), change).touched()
        found = [(unit.path, unit.id) for unit in touched]
    else:
        raise CommentreeError("--changed needs a change to look at", "Add --since REV.")
    by_path: dict[str, set[str]] = {}
    for path, id_ in found:
        by_path.setdefault(path, set()).add(id_)
    return by_path
