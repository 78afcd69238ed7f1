"""Options that several commands share."""

import math
from collections.abc import Callable, Iterable
from functools import reduce, wraps
from typing import Any, TypeVar

import click

from commentree.errors import CommentreeError
from commentree.service import choices
from commentree.service.choices import limits

F = TypeVar("F", bound=Callable[..., Any])
Decorator = Callable[[Any], Any]
Offer = Callable[[], Iterable[str]]

PATH = click.Path(readable=False)
"""A path that a shell completes. The code that opens the path checks it."""


class Number(click.FloatRange):
    """A range of floats that refuses `nan`, which click lets into any range."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        number = super().convert(value, param, ctx)
        if math.isnan(number):
            self.fail("it needs a number.", param, ctx)
        return number


def together(*decorators: Decorator) -> Callable[[F], F]:
    return lambda function: reduce(lambda f, decorate: decorate(f), reversed(decorators), function)


def format_option(*choices: str) -> Callable[[F], F]:
    """The `--format` option. The first choice is the default."""
    return click.option(
        "--format",
        "form",
        type=click.Choice(choices),
        default=choices[0],
        show_default=True,
        help="The form of the output.",
    )


def _completer(offer: Offer) -> Callable[[click.Context, click.Parameter, str], list[str]]:
    """A shell completer for the last word of a comma-separated list."""

    def complete(_: click.Context, __: click.Parameter, typed: str) -> list[str]:
        before, comma, last = typed.rpartition(",")
        return [before + comma + word for word in offer() if word.startswith(last)]

    return complete


def some_of(
    flag: str,
    check: Callable[[str], str],
    metavar: str,
    text: str,
    name: str = "",
    offer: Offer = tuple,
) -> Decorator:
    """An option that may be repeated, or given as a comma-separated list."""

    def split(_: click.Context, __: click.Parameter, values: tuple[str, ...]) -> tuple[str, ...]:
        try:
            return tuple(check(word.strip()) for value in values for word in value.split(","))
        except CommentreeError as error:
            raise click.BadParameter(str(error)) from error

    return click.option(
        f"--{flag}",
        name or f"{flag}s",
        multiple=True,
        callback=split,
        metavar=metavar,
        help=text,
        shell_complete=_completer(offer),
    )


def _unit_filter(flag: str, words: tuple[str, ...]) -> Decorator:
    text = f"Only units of this {flag}: {', '.join(words)}."
    return some_of(flag, click.Choice(words), flag.upper(), text, offer=lambda: words)


def _limit(keyword: str, metavar: str, text: str) -> Decorator:
    def check(context: click.Context, option: click.Parameter, value: float | None) -> Any:
        """Checks the range here, since as the option's type it would clutter the help."""
        return Number(0, limits.MOST, min_open=True)(value, option, context)

    return click.option(
        f"--{keyword.replace('_', '-')}",
        type=float,
        callback=check,
        metavar=metavar,
        help=f"{text} [default: {limits.variable(keyword)}, or {limits.DEFAULTS[keyword]:g}]",
    )


rule_option = click.option(
    "--rule",
    metavar="NAME",
    shell_complete=_completer(choices.rule_names),
    help="The unit rule; see `commentree rules`.",
)
record_option = click.option(
    "--record", type=PATH, metavar="FILE", help="The record. [default: the open one]"
)
target_set_option = click.option(
    "--target-set", type=PATH, metavar="FILE", help="The target set. [default: the record's]"
)
intake_option = click.option(
    "--intake", type=PATH, metavar="FILE", help="The intake. [default: intake_path in the config]"
)
scheduler_option = click.option(
    "--scheduler", metavar="ADDRESS", help="Parse on this Dask cluster; needs the dask extra."
)
cross_check_option = click.option(
    "--cross-check", is_flag=True, help="Run the query beside each lexer; degrade if they differ."
)
changed_option = click.option(
    "--changed",
    is_flag=True,
    help="With --since, only units that the change wrote, or changed the code of.",
)
all_option = click.option(
    "--all", "all_files", is_flag=True, help="Include generated, minified and vendored files."
)
strict_option = click.option(
    "--strict", is_flag=True, help="Exit 1 if a file is degraded or skipped."
)
jobs_option = click.option(
    "-j",
    "--jobs",
    type=click.IntRange(1, limits.MOST_JOBS),
    metavar="N",
    help="Worker processes; by default, one for each core.",
)
work_options = together(
    jobs_option,
    click.option(
        "--no-cache",
        "cache",
        flag_value=False,
        default=True,
        help="Neither read nor write the cache.",
    ),
    _limit("max_size", "MIB", "Skip larger files."),
    _limit("timeout", "SECONDS", "Parse time for a file, and again for each MiB."),
    _limit("max_memory", "MIB", "Memory for each worker, on Linux."),
)


def scope_options(command: Callable[..., Any]) -> Callable[..., Any]:
    """Adds `--scope` and `--since`. An option has one value, so more paths come as arguments."""

    @click.option(
        "--scope", type=PATH, multiple=True, metavar="PATH...", help="These files and folders."
    )
    @click.option("--since", metavar="REV", help="Files changed since the merge base with REV.")
    @click.argument("more", nargs=-1, type=PATH, metavar="")
    @wraps(command)
    def gather(scope: tuple[str, ...], more: tuple[str, ...], **others: Any) -> Any:
        if more and not scope:
            raise click.UsageError(f"Put --scope before {more[0]}.")
        if scope and others["since"] is not None:
            raise click.UsageError("Give --scope or --since, not both.")
        return command(scope=scope + more, **others)

    return gather


tests_option = click.option(
    "--tests",
    type=click.Choice(choices.TESTS),
    default="include",
    show_default=True,
    help="Whether to take test code.",
)
file_options = together(
    click.argument("paths", nargs=-1, type=PATH, metavar="[PATH]..."),
    click.option("--from", "listed", type=click.File("rb"), help="Read more paths, one a line."),
    rule_option,
    click.option("--rev", metavar="REV", help="Read this commit, without a checkout."),
    click.option(
        "--since", metavar="REV", help="Only files changed since the merge base with REV."
    ),
    some_of(
        "language",
        choices.require_language,
        "NAME",
        "Only units in this language.",
        offer=choices.language_names,
    ),
    _unit_filter("kind", choices.KINDS),
    _unit_filter("placement", choices.PLACEMENTS),
    click.option("--exclude", multiple=True, metavar="GLOB", help="Leave out matching paths."),
    all_option,
    strict_option,
    click.option("-v", "--verbose", is_flag=True, help="Name each file that is left out."),
    work_options,
)
