"""The facts that a comment had, and that its rewording lacks."""

import re
from typing import NamedTuple

from commentree.regexes import compiled

_FACT = re.compile(
    r"""(?mx)
      ^[^\w\n]* \d{1,2}[.)]\ (?# The number of a list's item is no fact. )
    | (?P<link> https?://[^\s<>`"]*[\w/] | (?<![\w&])\#\d+\b | \b[A-Z][A-Z\d]+-\d+\b )
    | `+ (?P<quoted> [^`\s][^`\n]{0,59} ) `+
    | (?P<rule> (?i: \b (?: must\ not | mustn't | must | never | always | do\ not | don't ) \b ) )
    | (?P<number> (?<![\w.]) \d (?: [\d,._:-]*\d )? [^\W\d]* %? (?!\w) )
    | (?P<word> (?<![\w-]) --\w[\w-]*
              | (?<!\w) [^\W\d]\w* (?: (?:\.|::) [^\W\d]\w+ )* (?:\(\))? )
    """
)
_LOOKS_LIKE_A_NAME = re.compile(r"^--|\w_|_\w|[a-z\d][A-Z]|[A-Z]{2}[a-z]{2}|\w\.\w\w|::|\(\)|\w\d")
_SAME_RULE = {"mustn't": "must not", "don't": "do not"}


class Fact(NamedTuple):
    """A name, a number, a link, or a word that makes a rule, such as "must" or "never"."""

    text: str
    start: int
    end: int


def lost_facts(old: str, new: str) -> list[Fact]:
    """Each place in the old text that has a fact which the new text lacks."""
    said = _plain(new)
    lost = []
    for match in _FACT.finditer(old):
        kind = match.lastgroup
        if kind is None or (kind == "word" and not _LOOKS_LIKE_A_NAME.search(match[kind])):
            continue
        fact = re.escape(_plain(match[kind]).removesuffix("()"))
        # 5 is not kept by 1.5 or 50, nor `size` by `max_size`.
        if not compiled(rf"(?<!\w)(?<!\d[.,]){fact}(?!\w|[.,]\d)").search(said):
            lost.append(Fact(match[kind], *match.span(kind)))
    return lost


def _plain(text: str) -> str:
    """The text on one line, without the markers that start its later lines, and in lower case."""
    text = " ".join(re.sub(r"\n[ \t]*[/#*;%!'-]+(?!\S)", " ", text).lower().split())
    for short, long in _SAME_RULE.items():
        text = text.replace(short, long)
    return re.sub(r"(?<=\d)(?=[a-z%]+(?!\w))", " ", text)
