"""Finds the lines in which a change swapped one literal, and left all else as it was."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from commentree.checking.edited import EditedFile
from commentree.regexes import lazy_regex

_LONGEST_LINE, _MOST_ALIKE = 200, 8
_WORD = lazy_regex(r"\d+|[^\W\d]+")
_LITERAL = lazy_regex(
    r"""(?x) ( "[^"\\]*" | '[^'\\]*' | (?<=[<>=]\ )\(\d+,\ \d+\) | (?<![\w.])\d[\w.]*
    | \b(?:[Tt]rue|[Ff]alse|nil|null|None)\b | (?<![\w:]):[a-z_]+ | \b[A-Z][A-Z\d_]+\b(?!\ ?[(=])
    | (?<=::)[A-Z]\w*\b(?![(:<]|\ \{) )"""
)
_PLACEHOLDER = lazy_regex(r"""["'](?:@\w+@|%\w+%|__\w+__|\$?\{+ ?\w+ ?\}+|\$\w.*\$)["']""")
"""A release fills one in, and the next commit puts it back."""
_IMPORT = lazy_regex(r"(?:pub )?(?:use|import|from|require|using|#\s*include)\b")


class Swap(NamedTuple):
    """The literals are as the code spells them."""

    line: int
    old: str
    new: str
    lead: str
    """The code before the literal."""
    rest: str


def _only_in(lines: list[str], others: list[str]) -> list[str]:
    extra = Counter(lines) - Counter(others)
    return [line for line in extra if len(line) <= _LONGEST_LINE]


def _by_shape(lines: list[str]) -> dict[tuple[str, ...], list[tuple[str, list[str]]]]:
    """Each line with its pieces, of which every second is a literal, under the other pieces."""
    found: dict[tuple[str, ...], list[tuple[str, list[str]]]] = {}
    for line in lines:
        if len(pieces := _LITERAL.split(line.strip())) > 1 and not _IMPORT.match(pieces[0]):
            found.setdefault(tuple(pieces[::2]), []).append((line, pieces))
    return found


def _may_matter(file: EditedFile, gone: list[str], came: list[str]) -> bool:
    """Whether a comment has any word that the lines lost. Most changes are spared the search."""
    before, after = (Counter(_WORD.findall(" ".join(lines).lower())) for lines in (gone, came))
    said = (word for unit in file.prose for word in _WORD.findall(unit.text.lower()))
    return bool(lost := before - after) and not lost.keys().isdisjoint(said)


def swaps(file: EditedFile) -> Iterator[Swap]:
    """Where many lines have one shape, as in a table, nobody can tell which became which."""
    gone, came = _only_in(file.old, file.new), _only_in(file.new, file.old)
    earlier = _by_shape(gone) if came and _may_matter(file, gone, came) else {}
    for shape, later in _by_shape(came).items() if earlier else ():
        alike = earlier.get(shape, [])
        for line, new in later if len(later) == len(alike) <= _MOST_ALIKE else ():
            differences = [
                (places[0], old)
                for _, old in alike
                if len(places := [i for i in range(len(new)) if old[i] != new[i]]) == 1
            ]
            if len(differences) == 1:
                ((at, old),) = differences
                lead, rest = "".join(new[:at]), "".join(new[at + 1 :])
                if _is_another_value(old[at], new[at]):
                    yield Swap(file.new.index(line) + 1, old[at], new[at], lead, rest)


def _is_another_value(old: str, new: str) -> bool:
    return bare(old) not in ("", bare(new)) and not any(map(_PLACEHOLDER.fullmatch, (old, new)))


def bare(literal: str) -> str:
    """A literal as prose writes it: without quotes, and with `(3, 11)` as 3.11."""
    if literal[0] == "(":
        return ".".join(re.findall(r"\d+", literal))
    return literal[1:-1] if literal[0] in "'\"" else literal.removeprefix(":")
