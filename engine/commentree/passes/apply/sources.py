"""What each file of the scope must hold, rebuilt from the baseline and the record."""

from collections import defaultdict
from collections.abc import Iterable

from msgspec import Struct

from commentree.git import changes
from commentree.passes.commits import TreeState
from commentree.passes.gates.authorization import cannot_be_applied
from commentree.passes.record import Entry
from commentree.passes.state import Pass
from commentree.proof.editing.editor import Editor, Refusal, Removal
from commentree.proof.result import Comparison
from commentree.unit.model import Unit


class Sources(Struct):
    contents: dict[str, bytes]
    """Each file's bytes, as git stores them."""
    refusals: dict[str, Refusal]
    """By unit id, why it cannot go safely."""
    foreign: list[str] = []
    """Files in which a commit changed more than a pass may."""
    unwrapped: list[str] = []
    """Files that lose a committed re-wrap by being rebuilt."""


def _going(pass_: Pass, refusals: dict[str, Refusal]) -> dict[str, list[Unit]]:
    going = defaultdict(list)
    for _, unit in pass_.removals:
        if unit.id not in refusals:
            going[unit.path].append(unit)
    return going


def rebuild(pass_: Pass) -> Sources:
    reasons = ((u.id, cannot_be_applied(pass_, u)) for _, u in pass_.removals)
    refusals = {id_: Refusal("unproven", reason) for id_, reason in reasons if reason}
    for unit in pass_.protected_since:
        refusals[unit.id] = Refusal("protected", "it is protected by a config above it")
    guarded = pass_.still_guarded(p for p in pass_.removals if p[1].id not in refusals)
    refusals |= {id_: Refusal("guarded", f"it is guarded: {why}") for id_, why in guarded.items()}
    editor = Editor(
        pass_.workspace, pass_.workspace.at(pass_.baseline, pass_.settings.strictest), pass_.rule
    )
    editor.take(file for file in pass_.files.values() if not file.unread)
    going = [Removal(u, spans=pass_.spans(u)) for _, u in pass_.removals if u.id not in refusals]
    refusals |= editor.remove(going, unguarded=True)
    sources = Sources(editor.contents, refusals)
    if pass_.tip != pass_.baseline:
        _reconcile(pass_, sources)
    return sources


def _reconcile(pass_: Pass, sources: Sources) -> None:
    """Keep each committed file that already lacks the right units, re-wraps and all."""
    state, going = pass_.states[0], _going(pass_, sources.refusals)
    comparisons = pass_.compare(state)
    for path in sorted(sources.contents.keys() & state.changes.keys()):
        comparison = comparisons.get(path)
        if comparison is None or not _only_removes_and_rewraps(comparison):
            sources.foreign.append(path)
        elif _lacks_exactly(pass_, going.get(path, ()), comparison):
            sources.contents[path] = changes.content(pass_.repository, path, state.changes[path])
        elif _rewraps(comparison):
            sources.unwrapped.append(path)


def reformatted(pass_: Pass, paths: Iterable[str]) -> dict[str, bytes]:
    """The files on disk that lack just their removals, and differ otherwise only in layout."""
    going = _going(pass_, {})
    if not (wanted := going.keys() & paths):
        return {}
    edits = {path: change for path, change in pass_.states[-1].changes.items() if path in wanted}
    return {
        path: changes.content(pass_.repository, path, edits[path])
        for path, comparison in pass_.compare(TreeState("the working tree", edits)).items()
        if _only_removes_and_rewraps(comparison)
        and not _rewraps(comparison)
        and _lacks_exactly(pass_, going[path], comparison)
    }


def released(pass_: Pass, waiting: Iterable[Entry]) -> dict[str, bytes | None]:
    """The committed content for what `apply` wrote, and `split` then took out of the scope."""
    paths = {path for entry in waiting if entry.removes for path in (entry.file, entry.adr)}
    written = paths.intersection(pass_.dirty) - pass_.files.keys() if paths else ()
    return {path: pass_.at_tip.load(path) for path in sorted(written)}


def _lacks_exactly(pass_: Pass, units: Iterable[Unit], comparison: Comparison) -> bool:
    meant = {outcome.old for unit in units for outcome in pass_.outcomes(unit, comparison)}
    return meant == {each.old for each in comparison.outcomes if each.fate == "removed"}


def _rewraps(comparison: Comparison) -> bool:
    return any(outcome.fate == "reflowed" for outcome in comparison.outcomes)


def _only_removes_and_rewraps(comparison: Comparison) -> bool:
    reworded = any(outcome.fate == "reworded" for outcome in comparison.outcomes)
    return comparison.proven and not comparison.added and not reworded
