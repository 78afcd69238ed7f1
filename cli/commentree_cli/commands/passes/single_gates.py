"""The subcommands of the regex script, `escalate` aside: one gate each."""

import sys

import click

from commentree.service.passes.single_gates import commands
from commentree_cli.flags import format_option, intake_option, rule_option, scope_options, together
from commentree_cli.formats import write_result
from commentree_cli.terminal import warn
from commentree_cli.verdicts import conclude

_form = format_option("text", "json")
_record = click.option("--record", required=True, metavar="FILE", help="The record of the pass.")
_on_record = together(
    _record,
    click.option("--baseline", metavar="SHA", help="Used if the record has no baseline_sha."),
    _form,
)


@click.command("target-set", epilog="Example: commentree target-set --since main > pass.targets")
@scope_options
@rule_option
@_form
def target_set(scope: tuple[str, ...], since: str | None, rule: str | None, form: str) -> None:
    """List the files and units that a pass must judge.

    With neither --scope nor --since, the config's knowledge_graph names the files. The rule is
    `comment` unless --rule or the config names another.
    """
    listed = commands.target_set(scope, since, rule)
    warn(listed.warnings)
    if form == "json":
        write_result(listed)
    else:
        sys.stdout.write(listed.text)


@click.command("record-check", epilog="Example: commentree record-check --record pass.record")
@_record
@_form
def record_check_(record: str, form: str) -> None:
    """Check a record's header, dispositions, bases and ranges."""
    conclude(commands.on_form(record), form)


@click.command("coverage-check", epilog="Example: commentree coverage-check --record pass.record")
@_on_record
def coverage_check(record: str, baseline: str | None, form: str) -> None:
    """Check that entries and units match one to one."""
    conclude(commands.on_record(["coverage"], record, baseline), form)


@click.command(
    "scope-cross-check",
    epilog="Example: commentree scope-cross-check --record pass.record --target-set pass.targets",
)
@_record
@click.option("--target-set", required=True, metavar="FILE", help="What target-set printed.")
@_form
def scope_cross_check(record: str, target_set: str, form: str) -> None:
    """Check a record's scope against the target set."""
    conclude(commands.on_scope(record, target_set), form, advisory=0)


@click.command(
    "floor-staleness-check", epilog="Example: commentree floor-staleness-check --record pass.record"
)
@_on_record
def floor_staleness_check(record: str, baseline: str | None, form: str) -> None:
    """Check that the pass's list of files was made shortly before its baseline."""
    conclude(commands.on_record(["floor-staleness"], record, baseline), form)


@click.command(
    "baseline-ancestry-check",
    epilog="Example: commentree baseline-ancestry-check --baseline 3f2a9c1 --unit-gate",
)
@click.option("--baseline", required=True, metavar="SHA", help="Where the pass began.")
@click.option("--unit-gate", is_flag=True, help="Also: only the pass's commits come after it.")
@intake_option
@_form
def baseline_ancestry_check(baseline: str, unit_gate: bool, intake: str | None, form: str) -> None:
    """Check that the baseline is HEAD or an ancestor."""
    conclude(commands.on_baseline(baseline, unit_gate, intake), form)


@click.command("bound-check", epilog="Example: commentree bound-check --record pass.record")
@click.option("--judgement", is_flag=True, help="Removal judgements against their cap.")
@click.option("--project-lines", is_flag=True, help="Lines that would go, against the line cap.")
@click.option("--measured", is_flag=True, help="Lines that did go, against the line cap.")
@_on_record
@intake_option
def bound_check(
    record: str, baseline: str | None, form: str, intake: str | None, **asked: bool
) -> None:
    """Check the size of a pass against the caps.

    With no flag: --judgement and --measured.
    """
    names = [name for name in commands.CHECKS if asked.get(name)] or ["judgement", "measured"]
    conclude(commands.on_record([*names, "sample"], record, baseline, intake), form)


@click.command(
    "removal-authorization-check",
    epilog="Example: commentree removal-authorization-check --record pass.record",
)
@_on_record
@intake_option
def removal_authorization_check(
    record: str, baseline: str | None, form: str, intake: str | None
) -> None:
    """Prove that only authorized comments went, and no code changed."""
    conclude(commands.on_record(["authorization"], record, baseline, intake), form)


@click.command("self-test", epilog="Example: commentree self-test")
@_form
def self_test(form: str) -> None:
    """Gate an honest pass and dishonest ones in a temporary repository."""
    conclude(commands.self_test(), form)
