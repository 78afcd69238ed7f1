"""Beginning a pass: its target set, and a record with one entry for each unit."""

import contextlib
import os
from collections.abc import Sequence

from msgspec import Struct

from commentree import __version__, files
from commentree.config.governing import Config
from commentree.corpus.discovery import exclusions
from commentree.corpus.workspace import FOLDER, Workspace
from commentree.errors import CommentreeError
from commentree.git import changes
from commentree.passes import record as records
from commentree.passes import settings, targets
from commentree.passes.intake import escalation
from commentree.passes.intake import file as intakes
from commentree.passes.intake.locating import Located, Locator
from commentree.passes.intake.matching import IntakeMatcher
from commentree.passes.pairing import pending_entries
from commentree.passes.record import Entry, Record, dispositions, storage
from commentree.passes.record.scope import ScopeItem
from commentree.passes.record.storage import Stored
from commentree.passes.selection import Selection
from commentree.passes.state import Pass
from commentree.passes.targets import TargetSet

FLOOR_REV = "floor_rev"
"""The header field with what was typed after --since, from which a rebase finds its new floor."""
_EXTERNAL = "ruled external in the intake"


class Opened(Struct):
    pass_: Pass
    escalations: list[Located] = []
    """The open escalations in the scope."""
    left_out: dict[str, str] = {}
    notes: list[str] = []
    warnings: list[str] = []


def need_clean_tree(workspace: Workspace, config: Config, intake: str | None) -> None:
    own = workspace.inside(intakes.path_for(workspace, config, intake))
    changed = changes.uncommitted(workspace.repository, workspace.head())
    if dirty := sorted(p for p in changed if p != own and not p.startswith(f"{FOLDER}/")):
        more = f" and {len(dirty) - 3:,} more" if dirty[3:] else ""
        raise CommentreeError(
            f"the working tree is not clean: {', '.join(dirty[:3])}{more}",
            "Commit your work first; a pass starts from HEAD.",
        )


def has_judgements(stored: Stored) -> bool:
    """Whether a record holds someone's work. One that cannot be read may."""
    record, faults = records.inspect(stored.data, finished=False)
    return bool(faults) or any(e.disposition and e.basis != _EXTERNAL for e in record.entries)


def start(
    workspace: Workspace,
    scope: Sequence[str] = (),
    since: str | None = None,
    rule: str | None = None,
    intake: str | None = None,
    selection: Selection | None = None,
    unexamined: bool = False,
) -> Opened:
    """Begin a pass at HEAD. `scope` has paths from the root.

    With `unexamined`, it leaves out the units that the ledger counts as examined.
    """
    head = workspace.head()
    need_clean_tree(workspace, settings.config_at(workspace, head, scope), intake)
    config, found = _targets(workspace, head, scope, since, rule, selection)
    record = header_for(found, found.scope)
    record.entries = [entry for each in entries_of(workspace, found).values() for entry in each]
    if unexamined:
        _leave_out_examined(workspace, config, found, record)
    record.extra = {FLOOR_REV: since} if since else {}
    record.extra |= selection.as_fields() if selection else {}
    with files.locked(workspace.own(storage.IGNORE_FILE)):
        unused, warnings = _earlier_records(workspace, head)
        opened = publish(workspace, record, found, config, intake)
        for stored in unused:
            if stored.path != opened.pass_.path:
                discard(workspace, stored, storage.RECORD, storage.TARGETS)
    opened.warnings += warnings
    return opened


def _leave_out_examined(
    workspace: Workspace, config: Config, found: TargetSet, record: Record
) -> None:
    from commentree.passes.ledger import credit

    done = credit.examined(workspace, config, found.rule.name, list(found.files))
    left = [entry for entry in record.entries if entry.id not in done]
    if not left:
        raise CommentreeError(
            "earlier passes have examined every unit here",
            "No pass is needed. Without --unexamined, they are judged again.",
        )
    if len(left) < len(record.entries):
        ids = {entry.id for entry in left}
        record.scope = tuple(item for path in found.files for item in found.scope_of(path, ids))
        record.entries, record.narrowing_reason = left, records.EXAMINED


def _targets(
    workspace: Workspace,
    head: str,
    scope: Sequence[str],
    since: str | None,
    rule: str | None,
    selection: Selection | None,
) -> tuple[Config, TargetSet]:
    """The target set, and the config that the gates will find from its files."""
    config, asked = settings.config_at(workspace, head, scope), (head, scope, since, selection)
    found = targets.build(workspace, config, config.rule(rule), *asked, cached=True)
    nearer = settings.config_at(workspace, head, list(found.files))
    if found.files and nearer.layers != config.layers:
        config = nearer
        found = targets.build(workspace, config, config.rule(rule), *asked, cached=True)
    for path in scope:
        if found.left_out.get(path) == targets.DELETED:
            raise CommentreeError(f"{path} does not exist at HEAD", "Check the path, or commit it.")
    if selection and not found.files:
        raise CommentreeError(
            f"there is no unprotected unit {selection.description}", "No pass is needed."
        )
    if not found.files:
        reasons = "".join(f"; {path}: {why}" for path, why in list(found.left_out.items())[:3])
        raise CommentreeError(
            f"the target set has no file to judge{reasons}",
            "Name source files with --scope, or an earlier revision with --since.",
        )
    return config, found


def _earlier_records(workspace: Workspace, head: str) -> tuple[list[Stored], list[str]]:
    """The uncommitted records that hold nothing worth keeping, and a warning for each other."""
    committed, unused, warnings = workspace.repository.tree(head, [FOLDER]), [], []
    for stored in storage.in_files(workspace, None):
        here = stored.path == storage.path_for(head) or stored.starts_at(head)
        if here and has_judgements(stored):
            raise CommentreeError(
                f"{stored.name} already holds judgements for HEAD, and they would be lost",
                "Go on with `commentree show --pending`, or delete that file to start again.",
            )
        if stored.path in committed:
            continue
        if has_judgements(stored):
            warnings.append(f"{stored.name} holds judgements of an unfinished pass")
        else:
            unused.append(stored)
    return unused, warnings + [
        f"{path} holds judgements that wait for `commentree start --resume`"
        for path in storage.on_disk(workspace, storage.WAITING)
    ]


def discard(workspace: Workspace, stored: Stored, *suffixes: str) -> None:
    for suffix in suffixes:
        with contextlib.suppress(FileNotFoundError):
            os.unlink(workspace.full(storage.sibling(stored, suffix)))


def entries_of(workspace: Workspace, found: TargetSet) -> dict[str, list[Entry]]:
    """A pending entry for each unit of a target set, by path."""
    ids, entries = {unit.id for unit in found.units()}, {}
    for file in workspace.reader.read(found.files.values(), code=True):
        if file.skipped:
            raise CommentreeError(f"cannot analyse {file.path}: {file.skipped}", "Try again.")
        entries[file.path] = [entry for entry in pending_entries(file) if entry.id in ids]
    return entries


def header_for(found: TargetSet, scope: tuple[ScopeItem, ...]) -> Record:
    """A record with no entries. It notes the files that a later release might add to the list."""
    left_out = {} if found.floor == targets.SELF_REPORT or found.selection else found.left_out
    unknown = [path for path, why in left_out.items() if why == exclusions.UNKNOWN]
    return Record(
        baseline_sha=found.observed,
        unit_rule=found.rule.name,
        rule_digest=found.rule.digest,
        version=__version__,
        languages={path: file.language for path, file in found.files.items()}
        | dict.fromkeys(unknown),
        scope=scope,
        floor=found.floor,
        floor_observed=found.observed,
        floor_since=found.since or "",
    )


def publish(
    workspace: Workspace, record: Record, found: TargetSet, config: Config, intake: str | None
) -> Opened:
    """Fill in what the intake settles, and write the pass's files. Hold the folder's lock."""
    loaded = intakes.load(intakes.path_for(workspace, config, intake))
    matcher, in_scope = IntakeMatcher(workspace, loaded, found.observed), set(record.paths)
    _fill_external(record.entries, matcher, found)
    escalations = [
        each
        for each in Locator(matcher, config, found.rule).everything(in_scope)
        if each.entry.state == escalation.OPEN
    ]
    path, data = storage.path_for(found.observed), records.render(record)
    listed = targets.render(found).encode(errors="surrogateescape")
    files.replace(workspace.own(storage.IGNORE_FILE), storage.IGNORE_TEXT)
    files.replace(workspace.own(storage.path_for(found.observed, storage.TARGETS)), listed)
    files.replace(workspace.own(path), data)
    degraded = [
        f"{path} is degraded, so nothing in it can be removed: {found.files[path].doubt}"
        for path in record.paths
        if found.files[path].doubt
    ]
    pass_ = Pass(workspace, Stored(data, path, path), intake=intake)
    warnings = [*config.warnings, *loaded.warnings, *degraded]
    return Opened(pass_, escalations, found.left_out, warnings=warnings)


def _fill_external(entries: list[Entry], matcher: IntakeMatcher, found: TargetSet) -> None:
    escalated = matcher.by_unit(found.files.values())
    for entry in entries:
        states = {each.state for each in escalated.get(entry.id, ())}
        if escalation.EXTERNAL in states and not entry.disposition:
            entry.disposition, entry.basis = dispositions.UNVERIFIABLE, _EXTERNAL
