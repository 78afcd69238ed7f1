"""The regexes of rules, each compiled once, with its terms written out."""

import re
from functools import cache

import msgspec

from commentree.regexes import compiled
from commentree.syntax.languages import catalog

_TERM = re.compile(r"<([A-Z_]{3,})>")


@cache
def terms() -> dict[str, str]:
    """The parts of regexes that a rule may include as `<NAME>`."""
    return msgspec.toml.decode(catalog.read("grammars", "_terms.toml"), type=dict[str, str])


def expanded(pattern: str) -> str:
    return _TERM.sub(lambda match: f"(?x:{expanded(terms()[match[1]])})", pattern)


@cache
def text_regex(pattern: str) -> re.Pattern[str]:
    return compiled(expanded(pattern))


@cache
def code_regex(pattern: str) -> re.Pattern[bytes]:
    """For a file's bytes, in which `^` matches at each line."""
    return compiled(expanded(pattern).encode(), re.MULTILINE)
