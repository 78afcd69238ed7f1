"""`commentree check`."""

import sys
from typing import Any

import click

from commentree.errors import CommentreeError
from commentree.report import check as wording
from commentree.report.audit import unproven
from commentree.report.text import shown
from commentree.service import check as service
from commentree.service.lanes import lane_names
from commentree.service.scanning import root_of
from commentree_cli.edits import fix_options, tell_edits, wants_bytes, write_text
from commentree_cli.findings import write_findings
from commentree_cli.flags import PATH, format_option, some_of, work_options
from commentree_cli.servers.hook import answering
from commentree_cli.terminal import tell, warn


def _write(report: service.CheckReport, form: str) -> None:
    if form == "markdown":
        sys.stdout.writelines(f"{line}\n" for line in wording.markdown(report))
    else:
        root = root_of()
        write_findings(report, form, lambda path, _: shown(root, path))


def _tell_outcome(report: service.CheckReport, form: str) -> None:
    warn(report.warnings)
    for problem in report.problems:
        colour = "red" if problem.status == "skipped" else "yellow"
        tell(f"{problem.path}: {problem.reason}", problem.status, colour)
    for file in report.left_out:
        if file.named:
            tell(f"{file.path}: {file.reason}", "left out")
    for note in unproven(report):
        tell(*note)
    outcome = wording.conclusion(report, folds=form == "markdown")
    tell(f"{wording.scope(report)}: {outcome}.{wording.unread(report)}")
    if report.findings:
        tell('To accept a finding: commentree suppress ID --reason "..."')


def _answer(agent: str, lanes: list[str]) -> None:
    """A usage error would exit with 2, which an agent takes for an objection to its edit."""
    context = click.get_current_context()
    sources = [context.get_parameter_source(n) for n in context.params.keys() - {"hook", "lanes"}]
    if click.core.ParameterSource.COMMANDLINE in sources:
        answering.report_fault(CommentreeError("--hook takes only --lanes", "Drop the rest."))
    else:
        answering.answer(agent, lanes)


def _ask(report: service.CheckReport, command: str, seconds: float | None, cache: bool) -> None:
    from commentree.report.prompt import prompt
    from commentree.service.asking import ask

    ask(report, command, prompt, seconds, cache)


@click.command(epilog="Example: commentree check --since main --strict")
@click.argument("paths", nargs=-1, type=PATH, metavar="[PATH]...")
@click.option("--since", metavar="REV", help="Compare with the merge base with REV.")
@click.option("--staged", is_flag=True, help="Compare the index with HEAD.")
@click.option("--rev", metavar="REV", help="End the change at this commit, not the working tree.")
@click.option("--pre-commit", is_flag=True, help="Check what the pre-commit tool was asked to.")
@click.option(
    "--hook",
    type=click.Choice(answering.AGENTS),
    help="Answer this coding agent's hook event, read from standard input.",
)
@click.option(
    "--ask",
    "command",
    envvar="COMMENTREE_ASK",
    metavar="COMMAND",
    help="Send the comments that may have become false, with their code, to this shell command,"
    " such as a model's. [default: COMMENTREE_ASK]",
)
@click.option(
    "--ask-timeout",
    type=float,
    metavar="SECONDS",
    help="How long that command may take. [default: COMMENTREE_ASK_TIMEOUT, or 300]",
)
@fix_options
@click.option(
    "--strict", is_flag=True, help="Exit 1 on a warning too, or on a file that was not read."
)
@some_of(
    "lanes",
    str,
    "LIST",
    "Look for these kinds of finding, even if they are off; `default` adds those that are on.",
    name="lanes",
    offer=lane_names,
)
@format_option("text", "json", "sarif", "github", "markdown")
@work_options
def check(
    staged: bool, pre_commit: bool, fix: bool, dry_run: bool, strict: bool, form: str, **asked: Any
) -> None:
    """Report what this change did to comments.

    It looks at the comments that the change added, reworded, made false or dropped. By default
    the change is your branch with its uncommitted work; on the default branch, only that work.

    Exits with 1 if a finding is an error.
    """
    if agent := asked.pop("hook"):
        _answer(agent, asked["lanes"])
        return
    if staged + pre_commit + (asked["since"] is not None or asked["rev"] is not None) > 1:
        raise click.UsageError("Give only one of --since or --rev, --staged and --pre-commit.")
    command, seconds = (asked.pop("command") or "").strip(), asked.pop("ask_timeout")
    if command:
        from commentree.service.asking import keywords

        asked |= keywords(asked["lanes"])
    if is_for_a_reviewer := form == "markdown" and not asked["lanes"]:
        from commentree.service import short_list

        asked["lanes"] = short_list.with_its_lane()
    report: service.CheckReport
    edits = None
    if fix or dry_run:
        from commentree.service.editing.fixing import fix_check

        asked |= {"dry_run": dry_run, "exact_diff": wants_bytes(form), "pre_commit": pre_commit}
        report = fix_check(staged=staged, **asked)
        edits = report.fix
    elif pre_commit:
        from commentree.service.pre_commit import check as check_for_pre_commit

        report = check_for_pre_commit(**asked)
    else:
        report = service.check(staged=staged, **asked)
    try:
        if command:
            _ask(report, command, seconds, asked["cache"])
        weighing = short_list.follow_config(report) if is_for_a_reviewer else report.findings
        if edits and dry_run and form == "text":
            write_text(edits.diff or "", is_patch=True)
        else:
            _write(report, form)
    finally:
        if edits:
            tell_edits(edits, each=True)
    _tell_outcome(report, form)
    failing = any(strict or finding.level == "error" for finding in weighing)
    if failing or (strict and report.problems) or report.verdict == "indeterminate":
        raise SystemExit(1)
