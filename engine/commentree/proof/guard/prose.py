"""Telling English from what is written for a program."""

import re

from commentree.proof.guard.rules import text_regex

_PLAIN_WORD = re.compile(r"(?<!\S)[A-Za-z][a-z']+[,.]?(?!\S)")
_REMARK = re.compile(r"""\s--\s.*|"[^"]*"|:\s.*""")


def is_sentence(line: str) -> bool:
    """Whether a line reads as words, leaving aside what it quotes and the remark that ends it."""
    line = _REMARK.sub("", line)
    words = _PLAIN_WORD.findall(line)
    return (
        len(words) > 4
        or (len(words) > 1 and text_regex("<SMALL_WORD>").search(line) is not None)
        or (len(words) > 1 and line.endswith((".", "?")))
    )
