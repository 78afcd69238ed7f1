"""The `commentree` command: its table of subcommands, and how a run ends."""

import atexit
import gc
import io
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import Any, NoReturn

import click

from commentree import __version__
from commentree.errors import BadArgument, CommentreeError
from commentree_cli import wildcards
from commentree_cli.terminal import ClosedInput, complain, warn

JOBS: dict[str, dict[str, str]] = {
    "Check a change": {
        "check": "check:check",
        "suppress": "audit:suppress",
        "lanes": "lanes:lanes",
    },
    "Edit comments": {
        "remove": "edit:remove",
        "reword": "edit:reword",
        "strip": "edit:strip",
    },
    "Find and count comments": {
        "scan": "scan:scan",
        "count": "count:count",
        "diff": "diff:diff",
    },
    "Make a pass": {
        "start": "passes.start:start",
        "show": "passes.show:show",
        "judge": "passes.judge:judge",
        "split": "passes.start:split",
        "apply": "passes.apply:apply",
        "review": "passes.review:review",
        "challenge": "passes.rework:challenge_group",
        "reject": "passes.rework:reject",
    },
    "Gate a pass": {
        "gate": "passes.gate:gate",
        "verify": "verify:verify",
    },
    "Escalate to a person": {
        "escalate": "passes.intake:escalate",
        "intake": "passes.intake:intake_group",
    },
    "Gather evidence": {
        "audit": "audit:audit",
        "radius": "radius:radius",
        "ledger": "ledger:ledger",
    },
    "Set up, and serve agents and editors": {
        "init": "init:init",
        "skill": "skill:skill",
        "serve": "serve:serve",
    },
    "Look things up, and manage the cache": {
        "rules": "reference:rules",
        "languages": "reference:languages",
        "cache": "cache:cache",
        "completion": "completion:completion",
    },
}
"""Each command's module and function, under its heading in --help. Only the one run is imported."""

_UNLISTED = {
    "target-set": "passes.single_gates:target_set",
    "record-check": "passes.single_gates:record_check_",
    "coverage-check": "passes.single_gates:coverage_check",
    "scope-cross-check": "passes.single_gates:scope_cross_check",
    "floor-staleness-check": "passes.single_gates:floor_staleness_check",
    "baseline-ancestry-check": "passes.single_gates:baseline_ancestry_check",
    "bound-check": "passes.single_gates:bound_check",
    "removal-authorization-check": "passes.single_gates:removal_authorization_check",
    "self-test": "passes.single_gates:self_test",
}
"""Subcommands of the regex script that `gate` covers. They work, but --help leaves them out."""

_REPORT_IT = "Please report it, with what COMMENTREE_DEBUG=1 makes it print."
_COMMANDS = {
    name: target for commands in (*JOBS.values(), _UNLISTED) for name, target in commands.items()
}


class LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        module, _, name = _COMMANDS[cmd_name].partition(":")
        command: click.Command = getattr(import_module(f"commentree_cli.commands.{module}"), name)
        return wildcards.expanding(command) if os.name == "nt" else command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for job, names in JOBS.items():
            commands = {name: self.get_command(ctx, name) for name in names}
            with formatter.section(job):
                formatter.write_dl(
                    [(n, c.get_short_help_str(80)) for n, c in commands.items() if c]
                )

    def resolve_command(self, ctx: click.Context, args: list[str]) -> Any:
        if args[0] not in _COMMANDS and not ctx.resilient_parsing:
            from difflib import get_close_matches

            for close in get_close_matches(args[0], _COMMANDS, 1):
                ctx.fail(f"No such command {args[0]!r}. Did you mean {close!r}?")
        return super().resolve_command(ctx, args)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        with _ending():
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        with _ending():
            return super().invoke(ctx)


@contextmanager
def _ending() -> Iterator[None]:
    """No traceback. It works inside click, which turns Ctrl-C and a closed pipe into status 1."""
    try:
        try:
            yield
            return
        except Exception as error:
            warn(getattr(error, "__notes__", ()))
            raise
        finally:
            sys.stdout.flush()
    except KeyboardInterrupt:
        _die_of("SIGINT")
    except BrokenPipeError:
        _die_of("SIGPIPE")
    except BadArgument as error:
        complain(error.cause, error.remedy)
        raise SystemExit(click.UsageError.exit_code) from error
    except CommentreeError as error:
        complain(error.cause, error.remedy)
    except OSError as error:
        subject = f"{error.filename}: " if error.filename else ""
        complain(f"{subject}{error.strerror}", "Check the path, its permissions and the disk.")
    except (click.ClickException, click.Abort, click.exceptions.Exit):
        raise
    except Exception as error:
        if os.environ.get("COMMENTREE_DEBUG"):
            raise
        complain(f"a fault in commentree: {error!r}", _REPORT_IT)
    os._exit(1)


def _die_of(name: str) -> NoReturn:
    """As other Unix tools do, so that a shell sees the signal and stops its loop."""
    if os.name == "posix":
        number = signal.Signals[name]
        signal.signal(number, signal.SIG_DFL)
        signal.raise_signal(number)
    os._exit(130)


@click.group(cls=LazyGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="commentree", message="%(prog)s %(version)s")
def cli() -> None:
    """Check what a change did to comments; find, count and safely clean them up."""


def main() -> None:
    # A run makes many small objects and hardly a cycle, so collecting often only costs time.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    # Python gives None for a stream that the shell closed.
    sys.stdout, sys.stderr = (s or open(os.devnull, "w") for s in (sys.stdout, sys.stderr))  # noqa: SIM115
    sys.stdin = sys.stdin or io.TextIOWrapper(io.BufferedReader(ClosedInput()))
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            encoding = None if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace", newline="\n")
    if isinstance(sys.stdout, io.TextIOWrapper) and not sys.stdout.isatty():
        sys.stdout.reconfigure(write_through=False)
    words = wildcards.with_home(sys.argv[1:]) if os.name == "nt" else None
    cli(words, prog_name="commentree")
