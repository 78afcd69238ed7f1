"""The comments that keep a literal which the change swapped, and that speak of its line."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from commentree.checking.detector import Mark
from commentree.checking.edited import EditedFile
from commentree.checking.lanes.dead_reference.reference_filter import looks_back
from commentree.checking.lanes.drift.words import rarity, words
from commentree.checking.lanes.stale_value.swaps import Swap, bare
from commentree.regexes import compiled
from commentree.unit.model import Unit

_EVERYWHERE = {"0", "1", "2", "true", "false", "nil", "null", "none"}
"""Literals so common that only the name which they are given to, close by, ties them to a line."""
_LINES_AROUND, _MOST_COMMENTS, _SHORT_CODE = 3, 5, 3


def _as_said(literal: str) -> re.Pattern[str]:
    """A number is no part of a longer one, no exponent and no item of a list."""
    text = re.escape(bare(literal))
    if literal[0].isdigit() or literal[0] == "(":
        return compiled(rf"(?<![\w.,#/^-]){text}(?![.,]?\d|[_/]|-\d|[a-zA-Z]{{4}})")
    is_truth = literal.lower() in _EVERYWHERE
    return compiled(rf"(?<![\w-]){text}(?![\w-])", re.IGNORECASE if is_truth else 0)


def _says(line: str, literal: str) -> bool:
    is_item = re.match(rf"\W*(?:[Ss]tep )?{re.escape(literal)}[.):] ", line)
    return bool(_as_said(literal).search(line)) and not is_item


def _rare_words(file: EditedFile, code: str, literal: str) -> set[str]:
    """The words of some code that are not plain, and that few of the file's comments have.

    The longer the literal, the less likely it is there by chance, and the more may have the word.
    """
    most = _MOST_COMMENTS * (1 if literal.lower() in _EVERYWHERE else len(literal))
    found = {word for word in words(code) if rarity(word) == 1 and word[0].isalpha()}
    texts = [unit.text.lower() for unit in file.prose]
    return {word for word in found if sum(word in text for text in texts) <= most}


def _words_said(passage: str) -> set[str]:
    """Code joins what prose parts, as in "time out", and may drop the capitals of `TypedDict`."""
    plain = re.findall(r"\w+", passage.lower())
    return words(" ".join([passage, *plain, *map("".join, pairwise(plain))]))


def _is_of_another_line(file: EditedFile, unit: Unit, swap: Swap, said: set[str]) -> bool:
    """Whether a line that still has the literal is the comment's own, or fits its words as well."""
    code, pattern = file.after.code_of(unit), _as_said(swap.old)
    is_short = code.end_line - code.start_line < _SHORT_CODE
    fit = len(said & words(swap.lead + swap.rest))
    return any(
        (is_short and code.start_line <= number <= code.end_line)
        or len(said & words(pattern.sub("", line))) >= max(fit, 1)
        for number, line in enumerate(file.new, 1)
        if number != swap.line and pattern.search(line)
    )


def _speaks_of(file: EditedFile, unit: Unit, swap: Swap, lines: Sequence[str], at: int) -> bool:
    """Whether the literal on one of a comment's lines means that of the swap."""
    old, code = bare(swap.old), file.after.code_of(unit)
    is_common = old.lower() in _EVERYWHERE or (old.isalpha() and old.islower())
    reach = 1 if is_common else _LINES_AROUND
    passage = "\n".join(lines[max(at - reach, 0) : at + reach + 1])
    if looks_back(lines[at]) or (bare(swap.new) and _says(lines[at], swap.new)):
        return False
    passage = _as_said(swap.old).sub("", passage)
    said = _words_said(passage)
    is_own = code.start_line <= swap.line <= code.end_line
    if is_common:
        names = re.findall(r"\w+", re.sub(r":[^=]*=", "", swap.lead))
        shared = said & _rare_words(file, "".join(names[-1:]), old)
        is_tied = len(shared) >= (1 if is_own or not old.isdigit() else 2)
    else:
        is_distinct = swap.old[0] in "'\"" and len(old) > 3
        shared = said & _rare_words(file, swap.lead + swap.rest, old)
        is_tied = bool(shared) or (is_own and is_distinct)
    return is_tied and not _is_of_another_line(file, unit, swap, said)


def _lists_values(lines: Sequence[str], swap: Swap) -> bool:
    """Whether a comment shows the swap's line several times, as examples of what it may be."""
    lead = swap.lead.split()[-2:]
    return len(lead) > 1 and sum(" ".join(lead) in " ".join(x.split()) for x in lines) > 1


def mark(file: EditedFile, unit: Unit, swap: Swap) -> Iterator[Mark]:
    """A mark if the comment has the old literal on a line that it had before the change."""
    lines = unit.text.split("\n")
    if not _lists_values(lines, swap) and any(
        _speaks_of(file, unit, swap, lines, at)
        for at, line in enumerate(lines)
        if _says(line, swap.old) and file.said_before(unit, line)
    ):
        old, new = (bare(each) if each[0] == "(" else each for each in (swap.old, swap.new))
        name = bare(swap.old).lstrip("-")
        is_name = name.replace("-", "_").isidentifier()
        yield Mark(
            file.prose[unit].index,
            f"the value is not {old}",
            f"The comment says {old}, but line {swap.line} now has {new}.",
            {"stated": old, "value": new, **({"word": name} if is_name else {})},
            "heuristic",
        )
