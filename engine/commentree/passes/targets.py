"""The target set: the files that a pass must cover, and the floor that vouches for the list."""

import json
import posixpath
import re
import subprocess
from collections.abc import Collection, Sequence
from itertools import groupby

from msgspec import Struct

from commentree.config.config_file import FILENAME
from commentree.config.governing import Config
from commentree.corpus.discovery import exclusions
from commentree.corpus.discovery.exclusions import MISSING
from commentree.corpus.discovery.listing import Listing
from commentree.corpus.discovery.locating import paths_under
from commentree.corpus.files import File, judgeable, takes_entry
from commentree.corpus.options import Options
from commentree.corpus.paths import ancestors, is_under
from commentree.corpus.workspace import Workspace
from commentree.errors import CommentreeError
from commentree.git import changes
from commentree.passes import selection as selections
from commentree.passes.record.scope import ScopeItem
from commentree.passes.selection import Selection
from commentree.syntax.decoding import Source
from commentree.unit.model import Unit
from commentree.unit.rules import Rule

SELF_REPORT, GRAPH, GIT = "self-report", "graph", "git"
DELETED = "deleted"
_PREVIEW = 70
_START = re.compile(r"\t([0-9]{1,9})-")


class TargetSet(Struct):
    floor: str
    observed: str
    rule: Rule
    files: dict[str, File]
    left_out: dict[str, str]
    """Why each of these paths is left out."""
    since: str | None = None
    """The merge base behind a `git` floor."""
    selection: Selection | None = None
    selected: dict[str, set[int]] = {}
    """With a selection, the lines of each file on which its units start."""

    def units_in(self, path: str) -> list[Unit]:
        """The units of a file that take an entry."""
        units = judgeable(self.files[path], self.rule)
        return [u for u in units if not self.selection or u.start_line in self.selected[path]]

    def units(self) -> list[Unit]:
        return [unit for path in self.files for unit in self.units_in(path)]

    def scope_of(self, path: str, chosen: Collection[str]) -> list[ScopeItem]:
        return scope_of(path, judgeable(self.files[path], self.rule), chosen)

    @property
    def scope(self) -> tuple[ScopeItem, ...]:
        chosen = {unit.id for unit in self.units()}
        return tuple(item for path in self.files for item in self.scope_of(path, chosen))

    def as_listed(self) -> "Listed":
        starts = frozenset((unit.path, unit.start_line) for unit in self.units())
        return Listed(self.floor, frozenset(self.files), self.since, self.selection, starts)


class Listed(Struct, frozen=True):
    """What the gates read from a target set's text."""

    floor: str | None
    paths: frozenset[str]
    since: str | None = None
    selection: Selection | None = None
    starts: frozenset[tuple[str, int]] = frozenset()
    """The path and the first line of each unit."""


def scope_of(path: str, units: Sequence[Unit], chosen: Collection[str]) -> list[ScopeItem]:
    """The items that cover the units with those ids, and those that start on the same lines."""
    starts = {unit.start_line for unit in units if unit.id in chosen}
    if all(unit.start_line in starts for unit in units):
        return [ScopeItem(path)]
    runs = (list(run) for wanted, run in groupby(units, lambda u: u.start_line in starts) if wanted)
    return [ScopeItem(path, (run[0].start_line, run[-1].start_line)) for run in runs]


def build(
    workspace: Workspace,
    config: Config,
    rule: Rule,
    commit: str | None,
    scope: Sequence[str] = (),
    since: str | None = None,
    selection: Selection | None = None,
    cached: bool = False,
) -> TargetSet:
    """The target set at a commit, or with None on disk. `scope` has paths from the root.

    A `selection` has its own paths and needs a commit. With `cached`, it may trust the cache.
    """
    repository, observed = workspace.repository, commit or workspace.head()
    if scope and since is not None:
        raise CommentreeError("--scope and --since exclude each other", "Give one of them.")
    base = None if since is None else repository.merge_base(since, observed)
    if selection:
        return _select(workspace, config, rule, observed, base, selection, cached)
    floor = SELF_REPORT if scope else GIT if base else GRAPH
    if base:
        wanted = sorted(changes.changed_paths(repository, base, commit))
    else:
        wanted = list(scope) or _ask_graph(workspace, config)
    reasons = _expand(workspace, config, rule, commit, wanted, named=bool(scope))
    files = workspace.reader.whole(
        workspace.at(commit, config), [p for p, why in reasons.items() if not why], rule
    )
    for path, file in files.items():
        reasons[path] = file.unread or (None if path in scope else file.summary.left_out)
    left_out = _left_out(reasons)
    usable = {path: file for path, file in files.items() if path not in left_out}
    return TargetSet(floor, observed, rule, usable, left_out, base)


def _left_out(reasons: dict[str, str | None]) -> dict[str, str]:
    return {path: DELETED if why == MISSING else why for path, why in reasons.items() if why}


def _select(
    workspace: Workspace,
    config: Config,
    rule: Rule,
    commit: str,
    base: str | None,
    selection: Selection,
    cached: bool,
) -> TargetSet:
    """The target set of a selection, which has only the files with a selected unit."""
    ids = selections.units(workspace, selection, config, rule.name, commit, base, cached)
    floor = SELF_REPORT if selection.paths else GIT
    found = TargetSet(floor, commit, rule, {}, {}, base, selection)
    if base:
        changed = sorted(changes.changed_paths(workspace.repository, base, commit))
        reasons = _expand(workspace, config, rule, commit, changed, named=False)
        found.left_out = _left_out(reasons)
    for path, file in workspace.reader.whole(
        workspace.at(commit, config), sorted(ids), rule
    ).items():
        starts = {u.start_line for u in judgeable(file, rule) if u.id in ids[path]}
        if file.unread:
            found.left_out[path] = file.unread
        elif starts:
            found.files[path], found.selected[path] = file, starts
    return found


def _expand(
    workspace: Workspace,
    config: Config,
    rule: Rule,
    commit: str | None,
    wanted: list[str],
    named: bool,
) -> dict[str, str | None]:
    """Each file at or under the wanted paths, and why it is left out. A named file never is."""
    repository = workspace.repository
    if commit:
        known = {folder for path in repository.tree(commit, wanted) for folder in ancestors(path)}
    else:
        known = {path for path in wanted if changes.disk_mode(repository, path)}
    reasons: dict[str, str | None] = {path: MISSING for path in wanted if path not in known}
    if present := set(wanted) & known:
        revision, places = workspace.at(commit, config), sorted(present) if named else [""]
        paths, unreadable = paths_under(revision, places)
        paths = {path for path in paths.union(unreadable) if is_under(path, present)}
        listing = Listing(revision, Options(), paths, places, rule)
        reasons |= {file.path: file.left_out for file in listing}
        reasons |= {
            p: f"cannot read this folder: {unreadable[p]}" for p in paths & unreadable.keys()
        }
        covered = {folder for path in listing.paths for folder in ancestors(path)}
        reasons |= dict.fromkeys(present - covered, "ignored or empty")
    return {path: why for path, why in sorted(reasons.items()) if why != exclusions.RECORDS}


def _ask_graph(workspace: Workspace, config: Config) -> list[str]:
    if not (command := config.values.knowledge_graph):
        raise CommentreeError(
            "nothing says which files to take: no --scope, no --since and no knowledge_graph",
            f"Give --scope PATH... or --since REV, or set knowledge_graph in {FILENAME}.",
        )
    remedy = f"Mend knowledge_graph in {FILENAME}, or give --scope or --since."
    try:
        done = subprocess.run(
            command,
            shell=isinstance(command, str),
            cwd=workspace.root,
            stdin=subprocess.DEVNULL,
            capture_output=True,
        )
    except (OSError, ValueError) as error:
        raise CommentreeError(f"cannot run knowledge_graph: {error}", remedy) from error
    if done.returncode:
        said = " ".join(done.stderr.decode(errors="replace").split())[-300:]
        raise CommentreeError(f"knowledge_graph exited with {done.returncode}: {said}", remedy)
    return [workspace.path_of(workspace.full(path)) for path in sorted(parse(done.stdout).paths)]


def _quoted(path: str) -> str:
    plain = path.isprintable() and path == path.strip() and not path.startswith(("#", '"'))
    return path if plain and "\\" not in path else json.dumps(path)


def _unquoted(field: str) -> str:
    try:
        return str(json.loads(field)) if field.startswith('"') else field.replace("\\", "/")
    except ValueError:
        return field


def _preview(unit: Unit) -> str:
    words = " ".join(unit.text[: _PREVIEW * 8].split())[:_PREVIEW].rstrip()
    return "".join(char if char.isprintable() else "\ufffd" for char in words)


def render(targets: TargetSet, previews: bool = False) -> str:
    """A target set as text. One to commit has no `previews`, lest searches find deleted text."""
    lines = [
        f"# floor: {targets.floor}",
        f"# floor_observed: {targets.observed}",
        f"# unit_rule: {targets.rule.name}",
        *([f"# floor_since: {targets.since}"] if targets.since else []),
    ]
    if targets.selection:
        lines += [f"# {key}: {text}" for key, text in targets.selection.as_fields().items()]
    left_out = [f"{_quoted(path)} ({why})" for path, why in targets.left_out.items()]
    for path, file in targets.files.items():
        name, before = _quoted(path), len(lines)
        for unit in targets.units_in(path) if targets.selection else file.units:
            span = f"{unit.start_line}-{unit.end_line}"
            if not takes_entry(unit, targets.rule):
                left_out.append(f"{name}:{span} (protected: {unit.protected})")
            else:
                lines.append(f"{name}\t{span}\t{_preview(unit)}" if previews else f"{name}\t{span}")
        if len(lines) == before:
            lines.append(name)
    return "".join(f"{line}\n" for line in lines + [f"# left out: {each}" for each in left_out])


def parse(data: bytes) -> Listed:
    header, typed, paths, starts = dict[str, str](), dict[str, str](), set(), set()
    for line in Source(data).view.decode().split("\n"):
        if line.lstrip().startswith("#"):
            key, _, value = line.lstrip("# \t").partition(":")
            if value.split():
                header.setdefault(key.strip(), value.split()[0].lower())
                typed.setdefault(key.strip(), value.strip())
        elif field := line.strip().partition("\t")[0].strip():
            paths.add(path := posixpath.normpath(_unquoted(field)))
            if start := _START.search(line):
                starts.add((path, int(start[1])))
    try:
        selection = selections.of_header(typed)
    except CommentreeError:
        selection = None  # Any text file may be tried as a target set.
    since = header.get("floor_since")
    return Listed(header.get("floor"), frozenset(paths), since, selection, frozenset(starts))
