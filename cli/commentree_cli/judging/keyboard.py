"""Single keys and edited lines from a terminal. What is typed ahead is never dropped."""

import contextlib
import os
import shutil
import sys
from collections.abc import Iterator
from select import select

import click

UP, DOWN, RIGHT, LEFT, PAGE_UP, PAGE_DOWN = "up", "down", "right", "left", "page up", "page down"
_NAMES = {
    **dict(zip(("[A", "[B", "[C", "[D"), (UP, DOWN, RIGHT, LEFT), strict=True)),
    **dict(zip(("OA", "OB", "OC", "OD"), (UP, DOWN, RIGHT, LEFT), strict=True)),
    "[5~": PAGE_UP,
    "[6~": PAGE_DOWN,
}
_SEQUENCE_SECONDS, _RESIZE_SECONDS = 0.05, 0.2


@contextlib.contextmanager
def _unbuffered(descriptor: int) -> Iterator[None]:
    import termios
    import tty

    before = termios.tcgetattr(descriptor)
    try:
        tty.setcbreak(descriptor, termios.TCSANOW)
        yield
    finally:
        with contextlib.suppress(termios.error):
            termios.tcsetattr(descriptor, termios.TCSANOW, before)


def _rest_of_sequence(descriptor: int) -> str:
    rest = ""
    while select([descriptor], [], [], _SEQUENCE_SECONDS)[0] and (byte := os.read(descriptor, 1)):
        rest += byte.decode("latin-1")
        if rest not in ("[", "O") and rest[-1] not in "0123456789;":
            break
    return rest


def key(size: os.terminal_size) -> str:
    """A character, a name above, or "" once the terminal has another size. May raise EOFError."""
    if os.name != "posix":
        return click.getchar()
    descriptor = sys.stdin.fileno()
    with _unbuffered(descriptor):
        while not select([descriptor], [], [], _RESIZE_SECONDS)[0]:
            if shutil.get_terminal_size() != size:
                return ""
        byte = os.read(descriptor, 1)
        if byte == b"\x1b":
            return _NAMES.get(_rest_of_sequence(descriptor), "")
    if byte in (b"", b"\x04"):
        raise EOFError
    return byte.decode("latin-1")


def line(prompt: str, typed: str = "") -> str:
    """With editing and history, and `typed` already there, where Python has readline."""
    try:
        import readline
    except ImportError:
        return input(prompt).strip()
    readline.set_startup_hook(lambda: readline.insert_text(typed))
    try:
        return input(prompt).strip()
    finally:
        readline.set_startup_hook(None)
