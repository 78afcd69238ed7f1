"""Checks that a pass stays small enough for one person to read."""

import math
from collections import Counter
from collections.abc import Iterator

from commentree.git import SUBMODULE, changes
from commentree.git.changes import Change
from commentree.passes import caps
from commentree.passes.commits import TreeState
from commentree.passes.gates.verdict import GateFinding, Usage, advise, fail, gate, note, ok
from commentree.passes.settings import Cap
from commentree.passes.state import Pass
from commentree.phrases import plural
from commentree.proof.result import Comparison
from commentree.syntax.decoding import Source, is_binary

_NAME = "bound-check"
SPLIT = "Split the pass with `commentree split`, or narrow its scope; raising the cap is no remedy."


def spot_checks(pass_: Pass) -> int:
    # Rounding first keeps 0.07 * 100 from becoming 8.
    return math.ceil(round(pass_.settings.spot_check_rate * len(pass_.record.entries), 9))


def _tally(data: bytes) -> Counter[str]:
    return Counter(filter(None, map(str.strip, Source(data).lines())))


def _lost_lines(pass_: Pass, path: str, change: Change, comparison: Comparison | None) -> int:
    if comparison and not any(fault.kind in ("code", "unproven") for fault in comparison.faults):
        lost = [each.old for each in comparison.outcomes if each.fate in ("removed", "reworded")]
        return caps.filled_lines(pass_, [(path, old.start_line, old.end_line) for old in lost])
    if not change.old or change.old.mode == SUBMODULE or pass_.is_bookkeeping(path, change):
        return 0
    old = pass_.repository.read(change.old.oid)
    is_file = change.new and change.new.mode != SUBMODULE
    new = changes.content(pass_.repository, path, change) if is_file else b""
    return 0 if is_binary(old) else (_tally(old) - _tally(new)).total()


def _lines_removed_in(pass_: Pass, state: TreeState) -> int:
    comparisons = pass_.compare(state)
    return sum(_lost_lines(pass_, p, c, comparisons.get(p)) for p, c in state.changes.items())


def removed_lines(pass_: Pass) -> int:
    return max(_lines_removed_in(pass_, state) for state in pass_.states)


def usage(pass_: Pass) -> list[Usage]:
    settings = pass_.settings
    used = {
        settings.judgement_cap: pass_.record.judgements,
        settings.line_cap: removed_lines(pass_),
    }
    return [Usage(cap.key, n, cap.limit, cap.limit == cap.configured) for cap, n in used.items()]


def against(cap: Cap, used: int, what: str, remedy: str = SPLIT) -> GateFinding:
    if cap.configured is not None and used > cap.configured:
        return fail(f"{what}, over the {cap.key} of {cap.configured}", remedy)
    if used > cap.limit:
        return advise(f"{what}, over the default {cap.key} of {cap.limit}", remedy)
    default = "" if cap.limit == cap.configured else "default "
    return ok(f"{what}, within the {default}{cap.key} of {cap.limit}")


@gate(_NAME)
def judged(pass_: Pass) -> Iterator[GateFinding]:
    used = pass_.record.judgements
    yield against(pass_.settings.judgement_cap, used, plural(used, "removal judgement"))


@gate(_NAME)
def projected(pass_: Pass) -> Iterator[GateFinding]:
    used = caps.planned(pass_, pass_.record.entries).lines
    found = against(pass_.settings.line_cap, used, f"{plural(used, 'line')} projected to go")
    yield found if found.level == "ok" else advise(found.message, found.remedy)


@gate(_NAME)
def measured(pass_: Pass) -> Iterator[GateFinding]:
    used = removed_lines(pass_)
    yield against(pass_.settings.line_cap, used, f"{plural(used, 'line')} removed")
    if pass_.dirty:
        yield note("the measure includes uncommitted changes")


@gate(_NAME)
def sample(pass_: Pass) -> Iterator[GateFinding]:
    entries = plural(len(pass_.record.entries), "entry", "entries")
    yield note(f"the reviewer should spot-check {spot_checks(pass_)} of {entries}")
