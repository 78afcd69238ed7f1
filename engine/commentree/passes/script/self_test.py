"""An honest pass and some dishonest ones, each gated in a temporary repository."""

import tempfile
from collections.abc import Iterator
from typing import NamedTuple

from commentree.corpus.workspace import Workspace
from commentree.git import scratch
from commentree.passes import open_record
from commentree.passes.gates import combined
from commentree.passes.gates.verdict import GateFinding, fail, gate, ok
from commentree.passes.record import storage

_SOURCE = '''\
import os  # noqa: F401

# Adds one to n.
def successor(n):
    # The caller holds the lock,
    # so never take it here.
    return n + 1

USAGE = """
# not a comment
"""
'''
_RECORD = """\
format: 1
baseline_sha: {0}
pass_kind: comment
unit_rule: exact
scope: a.py
floor: self-report
floor_observed: {0}
@@unit
file: a.py
lines: 3
disposition: regenerable → delete
basis: the name and line 7 say it
@@unit
file: a.py
lines: 5-6
disposition: still true
basis: line 7 takes no lock
"""


class _Trial(NamedTuple):
    name: str
    failing: str | None
    """The gate that must catch it."""
    source: tuple[str, str] = ("", "")
    record: tuple[str, str] = ("", "")
    subject: str = "consolidation: a.py"


_REMOVAL = "removal-authorization-check"
_TRIALS = (
    _Trial("an honest pass", None),
    _Trial("a change to code", _REMOVAL, source=("n + 1", "n + 2")),
    _Trial("a kept line deleted", _REMOVAL, source=("    # so never take it here.\n", "")),
    _Trial("a reworded comment", _REMOVAL, source=("never", "always")),
    _Trial("a deleted directive", _REMOVAL, source=("  # noqa: F401", "")),
    _Trial("a line deleted from a string", _REMOVAL, source=("# not a comment\n", "")),
    _Trial("a deletion called mechanical", _REMOVAL, subject="mechanical: re-wrap"),
    _Trial("a range wider than its unit", "coverage-check", record=("lines: 3", "lines: 3-4")),
    _Trial("a citation of no line", "evidence", record=("line 7 takes", "line 70 takes")),
    _Trial("a functional commit", "baseline-ancestry-check", subject="Tidy up"),
)


def _failures(workspace: Workspace, baseline: str, trial: _Trial) -> list[GateFinding]:
    files = {
        "a.py": _SOURCE.replace("# Adds one to n.\n", "").replace(*trial.source),
        storage.path_for(baseline): _RECORD.format(baseline).replace(*trial.record),
    }
    scratch.commit(workspace.repository, trial.subject, files, baseline)
    request = combined.Request(intake=workspace.full("intake.md"))
    verdict = combined.gate(workspace, open_record.find(workspace), request).verdict
    return [finding for finding in verdict.findings if finding.level == "fail"]


def _judge(trial: _Trial, failures: list[GateFinding]) -> GateFinding:
    remedy = "Do not rely on this installation; reinstall commentree, and report it if that fails."
    if trial.failing is None and failures:
        return fail(f"{trial.name} failed: {failures[0].message}", remedy)
    if trial.failing and trial.failing not in {finding.gate for finding in failures}:
        return fail(f"{trial.name} got past {trial.failing}", remedy)
    return ok(f"{trial.name} {f'fails {trial.failing}' if trial.failing else 'passes'}")


@gate("self-test")
def run() -> Iterator[GateFinding]:
    with tempfile.TemporaryDirectory(prefix="commentree-") as folder:
        scratch.init(folder)
        with Workspace(folder, jobs=1) as workspace:
            baseline = scratch.commit(workspace.repository, "Add a.py", {"a.py": _SOURCE})
            for trial in _TRIALS:
                yield _judge(trial, _failures(workspace, baseline, trial))
