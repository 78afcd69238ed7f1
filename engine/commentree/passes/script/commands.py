"""The subcommands of the regex script: the target set, and one gate at a time."""

import os
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from commentree.corpus.workspace import Workspace
from commentree.errors import CommentreeError
from commentree.git import history
from commentree.passes import settings, targets
from commentree.passes.commits import Outputs
from commentree.passes.gates import (
    ancestry,
    authorization,
    bounds,
    coverage,
    floor_staleness,
    record_check,
    scope_cross_check,
)
from commentree.passes.gates.verdict import GateResult, fail, fails, note
from commentree.passes.record import storage
from commentree.passes.record.storage import Stored
from commentree.passes.state import Pass, resolve_baseline
from commentree.syntax.decoding import Source
from commentree.unit.model import Unit

CHECKS = {
    "coverage": coverage.check,
    "floor-staleness": floor_staleness.check,
    "authorization": authorization.check,
    "judgement": bounds.judged,
    "project_lines": bounds.projected,
    "measured": bounds.measured,
    "sample": bounds.sample,
}


class ListedTargets(Struct):
    floor: str
    floor_observed: str
    floor_since: str | None
    unit_rule: str
    files: list[str]
    units: list[Unit]
    left_out: list[dict[str, str]]
    text: str
    """The set in the form that `scope-cross-check` reads."""
    warnings: list[str]


def _with_baseline(workspace: Workspace, stored: Stored, flag: str | None) -> Stored:
    """The record, with the commit of --baseline if it names none itself."""
    if flag is None or stored.baseline_sha:
        return stored
    header = f"baseline_sha: {workspace.repository.commit(flag)}\n".encode()
    return replace(stored, data=header + Source(stored.data).view)


def target_set(
    scope: Sequence[str] = (), since: str | None = None, rule: str | None = None, folder: str = "."
) -> ListedTargets:
    """The files and units that a pass must judge, in the working tree."""
    with Workspace(folder) as workspace:
        paths = [workspace.path_of(path) for path in scope]
        config = settings.config_at(workspace, None, paths)
        chosen = config.rule(rule or config.values.unit_rule or "comment")
        found = targets.build(workspace, config, chosen, None, paths, since)
    doubts = [f"{f.path} is degraded: {f.doubt}" for f in found.files.values() if f.doubt]
    absent = [f"{p} does not exist" for p in paths if found.left_out.get(p) == targets.DELETED]
    return ListedTargets(
        floor=found.floor,
        floor_observed=found.observed,
        floor_since=found.since,
        unit_rule=chosen.name,
        files=list(found.files),
        units=found.units(),
        left_out=[{"path": path, "reason": why} for path, why in found.left_out.items()],
        text=targets.render(found, previews=True),
        warnings=[*config.warnings, *absent, *doubts],
    )


def on_record(
    checks: Sequence[str],
    record: str,
    baseline: str | None = None,
    intake: str | None = None,
    folder: str = ".",
) -> GateResult:
    """Run some of `CHECKS` on a record."""
    with Workspace(folder) as workspace:
        stored = _with_baseline(workspace, storage.from_file(workspace, record), baseline)
        parsed, findings = record_check.read(stored, finished=False)
        if parsed is None:
            return GateResult.of(findings)
        try:
            pass_ = Pass(workspace, stored, parsed, intake=intake)
            findings = [finding for name in checks for finding in CHECKS[name](pass_)]
        except CommentreeError as error:
            return GateResult.of([fail(error.cause, error.remedy)])
        if baseline is not None and workspace.repository.resolve(baseline) != pass_.baseline:
            own = history.short(pass_.baseline)
            findings.insert(0, note(f"the record's baseline_sha {own} wins over --baseline"))
    return GateResult.of(findings, pass_.tip, pass_.baseline, pass_.settings.warnings)


def on_form(record: str, folder: str = ".") -> GateResult:
    """Check a record's header, dispositions, bases and ranges."""
    return GateResult.of(record_check.read(_read(record, folder))[1])


def on_scope(record: str, target_set: str, folder: str = ".") -> GateResult:
    """Check a record's scope against a target set."""
    stored, listed = _read(record, folder), _read(target_set, folder)
    parsed, findings = record_check.read(stored, finished=False)
    if parsed is not None:
        findings = scope_cross_check.check(parsed, targets.parse(listed.data))
    return GateResult.of(findings)


def on_baseline(
    sha: str, unit_gate: bool = False, intake: str | None = None, folder: str = "."
) -> GateResult:
    """Check that a commit leads to HEAD, and with `unit_gate` that only a pass follows it."""
    with Workspace(folder) as workspace:
        repository, head = workspace.repository, workspace.head()
        try:
            named = history.by_id(repository, sha) or repository.resolve(sha)
            baseline = named or resolve_baseline(repository, sha)
        except CommentreeError as error:
            return GateResult.of([fail(error.cause, error.remedy)], head)
        findings = ancestry.check(workspace, baseline, head)
        if unit_gate and not fails(findings):
            outputs = Outputs.at(workspace, baseline, intake, later=())
            late = ancestry.beginning(outputs, baseline)
            own = ancestry.unit(baseline, outputs.steps(baseline, head))
            findings = late + [finding for finding in own if not (late and finding.level == "ok")]
    return GateResult.of(findings, head, baseline)


def self_test() -> GateResult:
    """Gate an honest pass and dishonest ones in a temporary repository."""
    from commentree.passes.script.self_test import run

    return GateResult.of(run())


def _read(file: str, folder: str) -> Stored:
    """A record for the gates that need no repository."""
    try:
        with Workspace(folder) as workspace:
            return storage.from_file(workspace, file)
    except CommentreeError:
        with open(os.path.join(folder, file), "rb") as opened:
            return Stored(opened.read(), file)
