"""Draws the README's picture from a real run of `check`: `python -m benchmarks.picture`."""

import io
import os
import pty
import re
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

from rich.color import parse_rgb_hex
from rich.console import Console
from rich.terminal_theme import TerminalTheme
from rich.text import Text

PICTURE = Path(__file__).parent.parent / "docs/check.svg"

_HOUSE_RULE = re.compile(r"(?s)```toml\n(.*?)```")
_BEFORE = """\
def latest(posts):
    # Newest first
    return sorted(posts, key=by_date, reverse=True)
"""
_AFTER = {
    "feed.py": _BEFORE.replace(", reverse=True", ""),
    "paging.py": "# TODO: make this a setting\nPAGE_SIZE = 20\n",
}
_COMMAND = "check --lanes default,drift"
_COLOURS = ("484f58", "ff7b72", "56d364", "e3b341", "79c0ff", "d2a8ff", "56d4dd", "e6edf3")
_THEME = TerminalTheme((13, 17, 23), (230, 237, 243), [parse_rgb_hex(c) for c in _COLOURS])
# A fixed author and date give a fixed commit id, which the output names.
_ENVIRONMENT = {"GIT_CONFIG_GLOBAL": os.devnull, "TERM": "xterm", "NO_COLOR": ""} | {
    f"GIT_{role}_{key}": value
    for role in ("AUTHOR", "COMMITTER")
    for key, value in (("NAME", "a"), ("EMAIL", "a@example.com"), ("DATE", "2026-01-01T00:00Z"))
}


def _on_a_terminal(command: list[str], folder: str) -> str:
    ours, theirs = pty.openpty()
    printed = b""
    environment = os.environ | _ENVIRONMENT
    with subprocess.Popen(command, cwd=folder, env=environment, stdout=theirs, stderr=theirs):
        os.close(theirs)
        # Linux ends a terminal's output with an error, not with an empty read.
        with suppress(OSError):
            while chunk := os.read(ours, 4096):
                printed += chunk
    os.close(ours)
    return printed.decode().replace("\r\n", "\n")


def transcript() -> Text:
    """A check of a branch that makes a comment false, and breaks the README's house rule."""
    readme = (PICTURE.parent.parent / "README.md").read_text("utf-8")
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "commentree.toml").write_text(_HOUSE_RULE.findall(readme)[0], "utf-8")
        Path(folder, "feed.py").write_text(_BEFORE, "utf-8")
        for step in ("init -qb main", "add .", "commit -qm Begin", "switch -qc paging"):
            git = ["git", *step.split()]
            subprocess.run(git, cwd=folder, env=os.environ | _ENVIRONMENT, check=True)
        for name, source in _AFTER.items():
            Path(folder, name).write_text(source, "utf-8")
        command = [sys.executable, "-m", "commentree_cli", *_COMMAND.split()]
        printed = Text.from_ansi(_on_a_terminal(command, folder).rstrip())
    return Text.assemble(("$ ", "green"), (f"commentree {_COMMAND}\n", "bold"), printed)


def svg(text: Text) -> str:
    width = max(map(len, text.plain.splitlines())) + 1
    console = Console(file=io.StringIO(), record=True, width=width)
    console.print(text)
    drawn = console.export_svg(title="", theme=_THEME, unique_id="t")
    # rich names web fonts, and a picture in a README may load nothing.
    return re.sub(r"(?s)@font-face \{.*?\}\s*", "", drawn)


if __name__ == "__main__":
    PICTURE.write_text(svg(transcript()), "utf-8")
