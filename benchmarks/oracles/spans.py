"""What every oracle gives back."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

Span = tuple[int, int]


@dataclass(frozen=True)
class Rejected:
    """The lexer found the file invalid, so it has no opinion on its comments."""

    reason: str


Answer = list[Span] | Rejected


@dataclass(frozen=True)
class Oracle:
    """`blind_to` names the embedded languages that this lexer passes over as plain text."""

    name: str
    lex: Callable[[list[Path]], Iterable[Answer]]
    blind_to: tuple[str, ...] = ()


def trimmed(source: bytes, spans: Iterable[Span]) -> list[Span]:
    """Sort the spans, and end each at its last byte that is not white space."""
    return sorted((start, start + len(source[start:end].rstrip())) for start, end in spans)
