"""The arguments `OLD NEW [--] PATH...`, which `diff` and `verify` take as git does."""

import os
from typing import NamedTuple

import click

from commentree.service import diffing
from commentree_cli.flags import PATH, together

revision_arguments = together(
    click.argument("old", required=False),
    click.argument("new", required=False),
    click.argument("more", nargs=-1, type=PATH, metavar="[[--] PATH]..."),
    click.option("--since", metavar="REV", help="In place of OLD, the merge base with REV."),
)


class WithPaths(click.Command):
    """Gives what follows `--` as `paths`, since click would mix it with the revisions."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        cut = args.index("--") if "--" in args else None
        rest = super().parse_args(ctx, args[:cut])
        ctx.params["paths"] = None if cut is None else args[cut + 1 :]
        return rest


class Compared(NamedTuple):
    old: str | None
    new: str | None
    paths: list[str]


def compared(given: list[str | None], paths: list[str] | None, since: str | None) -> Compared:
    """Sorts the arguments. Where no `--` parts them, a revision wins over a path of its name."""
    words = [word for word in given if word is not None]
    most = 1 if since is not None or (words and "..." in words[0]) else 2
    if paths is None:
        paths = words[next((n for n, word in enumerate(words[:most]) if _is_path(word)), most) :]
        words = words[: len(words) - len(paths)]
    if len(words) > 2 - (since is not None):
        raise click.UsageError("Give OLD and perhaps NEW, or A...B, or --since REV.")
    revisions = iter(words)
    return Compared(next(revisions, None) if since is None else None, next(revisions, None), paths)


def _is_path(word: str) -> bool:
    return os.path.lexists(word) and not diffing.is_revision(word)
