"""`show`: the units of a pass, each with its code, its judgement and the evidence on it."""

import os
from collections.abc import Collection, Sequence
from itertools import count

from msgspec import UNSET, UnsetType

from commentree.checking.lookup import place_of
from commentree.corpus.paths import ancestors
from commentree.corpus.workspace import Workspace
from commentree.errors import CommentreeError
from commentree.passes.audit_evidence import evidence_for
from commentree.passes.judge.entries import by_id, select, units_of
from commentree.passes.judge.next_step import under_way
from commentree.passes.record import Entry
from commentree.passes.state import Pass
from commentree.service.passes.judging import Progress, progress_of
from commentree.service.passes.shown_units import BaselineFile, Facts, ShownUnit, sources_of

_FEWEST_DIGITS = 4


class Shown(Progress, kw_only=True):
    units: list[ShownUnit]
    more: int = 0
    """How many units the limit left off."""
    sources: dict[str, BaselineFile] | UnsetType = UNSET
    """The units' files by path, if they were asked for."""


def _digits(ids: Collection[str]) -> int:
    return next(n for n in count(_FEWEST_DIGITS) if len({id_[:n] for id_ in ids}) == len(ids))


def _is_path(workspace: Workspace, typed: str) -> bool:
    return bool(typed) and os.path.lexists(workspace.locate(typed))


def _named(pass_: Pass, typed: str) -> list[Entry]:
    """The entries of a file or a folder, or else the one that `select` finds."""
    if not _is_path(pass_.workspace, typed):
        return select(pass_, [typed])
    path = pass_.workspace.path_of(typed)
    if found := [entry for entry in pass_.record.entries if path in ancestors(entry.file)]:
        return found
    raise CommentreeError(
        f"this pass has no unit in {typed}", "`commentree show --no-pass` reads any file."
    )


def show(
    ids: Sequence[str] = (),
    pending: bool = False,
    record: str | None = None,
    intake: str | None = None,
    with_sources: bool = False,
    folder: str = ".",
    limit: int | None = None,
) -> Shown:
    """The units with these ids or in these paths, or else all; the first `limit` of them.

    With `pending`, only those that are not judged.
    """
    with Workspace(folder) as workspace:
        pass_ = Pass.open(workspace, record, intake)
        named = {id(entry): entry for typed in ids for entry in _named(pass_, typed)}
        wanted = list(named.values()) if ids else pass_.record.entries
        wanted = [entry for entry in wanted if not (pending and entry.disposition)]
        entries = wanted[:limit]
        units, files = units_of(pass_, entries), pass_.parsed(entry.file for entry in entries)
        code, escalated = pass_.code_of(files), pass_.matcher.by_unit(files.values())
        guarded, digits = pass_.guarded(units), _digits(by_id(pass_))
        evidence, warnings = evidence_for(pass_, units)
        facts = Facts(code, escalated, evidence, guarded, digits)
        return Shown(
            units=list(map(facts.describe, units, entries)),
            more=len(wanted) - len(entries),
            sources=sources_of(files.values()) if with_sources else UNSET,
            **progress_of(pass_, warnings),
        )


def is_outside_pass(named: Sequence[str], folder: str = ".") -> bool:
    """Whether all of these are paths or places, and no pass is under way: then `browse` them."""
    with Workspace(folder) as workspace:
        are_places = all(
            _is_path(workspace, typed) or place_of(typed, workspace.root, folder) for typed in named
        )
        return bool(named) and are_places and not under_way(workspace)
