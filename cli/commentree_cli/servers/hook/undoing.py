"""Works a file's earlier content out of its present one, since a hook runs after the edit."""

from collections.abc import Sequence
from typing import NamedTuple

from commentree.service.integrations.edit import Earlier


class Hunk(NamedTuple):
    """Lines of a patch, each after a space, `+` or `-`, and where they start in the file now."""

    start: int
    lines: Sequence[bytes]

    @property
    def present(self) -> list[bytes]:
        return [line[1:].strip() for line in self.lines if not line.startswith(b"-")]

    def fits(self, lines: Sequence[bytes]) -> bool:
        """Whether the lines hold the hunk. As for agents, the space around a line is ignored."""
        present = self.present
        there = lines[self.start : self.start + len(present)]
        return [line.strip() for line in there] == present


def encoded(text: str) -> bytes:
    return text.encode(errors="surrogatepass").replace(b"\r\n", b"\n")


def as_shown(data: bytes) -> bytes:
    """A file's content as an agent's payload has it."""
    return data.replace(b"\r\n", b"\n").removeprefix(b"\xef\xbb\xbf")


def undone(lines: Sequence[bytes], hunks: Sequence[Hunk]) -> Earlier:
    earlier: list[bytes] = []
    row = 0
    for hunk in sorted(hunks):
        if hunk.start < row or not hunk.fits(lines):
            return "committed"
        earlier += lines[row : hunk.start]
        row = hunk.start
        for line in hunk.lines:
            if not line.startswith(b"+"):
                earlier.append(line[1:] if line.startswith(b"-") else lines[row])
            row += not line.startswith(b"-")
    return b"".join(line + b"\n" for line in (*earlier, *lines[row:]))


def lines_of(data: bytes) -> list[bytes]:
    return data.removesuffix(b"\n").split(b"\n") if data else []
