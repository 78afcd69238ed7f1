"""Writes for people. Whatever comes from a repository goes through `plain` first."""

import io
import os
import sys
from collections.abc import Iterable
from typing import NoReturn, TextIO

from commentree.errors import CommentreeError
from commentree.report.text import for_log, plain

_STYLES = {"bold": 1, "dim": 2, "red": 31, "green": 32, "yellow": 33, "magenta": 35, "cyan": 36}


class ClosedInput(io.RawIOBase):
    """Stands for a standard input that the shell closed, so that every reader says so."""

    name = "<stdin>"

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: object) -> NoReturn:
        raise CommentreeError("standard input is closed", "Pipe the input in, or name a file.")


def has_colour(stream: TextIO) -> bool:
    return stream.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


def paint(text: str, style: str, enabled: bool = True) -> str:
    return f"\x1b[{_STYLES[style]}m{text}\x1b[0m" if enabled and text else text


def tell(message: str, label: str = "", style: str = "yellow") -> None:
    """One line on standard error, after whatever results were written before it."""
    sys.stdout.flush()
    colour = has_colour(sys.stderr)
    text = (
        f"{paint(f'{label}:', style, colour)} {plain(message)}"
        if label
        else paint(plain(message), "dim", colour)
    )
    sys.stderr.write(for_log(f"{text}\n"))


def warn(warnings: Iterable[str]) -> None:
    for warning in warnings:
        tell(warning, "warning")


def complain(cause: str, remedy: str) -> None:
    label = paint("error:", "red", has_colour(sys.stderr))
    sys.stderr.write(for_log(f"{label} {plain(cause)}\n{plain(remedy)}\n"))
    sys.stderr.flush()
