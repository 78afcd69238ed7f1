"""`commentree serve`."""

from importlib import import_module

import click

from commentree.errors import CommentreeError, install_extra


def _run(extra: str) -> None:
    try:
        server = import_module(f"commentree_cli.servers.{extra}.server")
    except ImportError as error:
        if (error.name or "").startswith("commentree"):
            raise
        raise CommentreeError(
            f"`serve {extra}` needs the extra `{extra}` ({error})", install_extra(extra)
        ) from error
    server.run()


@click.group(epilog="Example: commentree serve lsp")
def serve() -> None:
    """Serve a coding agent or an editor, on standard input and output."""


@serve.command(epilog="Example: claude mcp add commentree -- commentree serve mcp")
def mcp() -> None:
    """Give an agent tools for this repository, by the Model Context Protocol."""
    _run("mcp")


@serve.command(epilog="Example: commentree serve lsp")
@click.option("--stdio", is_flag=True, hidden=True, expose_value=False)  # Some editors add it.
def lsp() -> None:
    """Show `check` in an editor, by the Language Server Protocol."""
    _run("lsp")
