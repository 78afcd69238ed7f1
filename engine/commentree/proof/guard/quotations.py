"""Comments that code spells out, marker and all, as a script does that searches for one."""

from collections.abc import Container, Iterator

from commentree.regexes import lazy_regex

GREP = (
    r"""((["'`^|@*+)]|[ (,=]["'`] +)//|(["'`/^|@*+()]|[ (,=]["'`] +)(#+|/\\?\*|<!--|--|\\/\\/))"""
    r"""( [^ "'`]|[^A-Za-z0-9 "'`]{2,} ?[A-Za-z]|\\s[*+?]?[A-Za-z])"""
)
"""Finds the lines that may hold a quotation, for `grep -E` and for Python."""

_QUOTATION = lazy_regex(
    r"""(?x)
    (?: (?<![^\s(\[,=]) (?:[rbf]|s)? (?:["'`]|/(?!/))                # a string or a regex opens,
      | (?<![^\s"'{;,!/\d]) (?:s[/|@]|\\[|@]) | (?<=["'{;,!])/(?!/) )  # or a pattern of sed or awk
    \^? (?:\\?\()? (?: (?:[ .]|\\s|\[[^#\n]{1,12}?\]) \\?[*+] (?:\\?\))? | [ ]*+ )  # the indent
    (?: // | \#{1,80}? | /\\?\* | <!-- | -- | \\/\\/ )
    (?: (?:[ ]|\\s) [*+?]? (?P<plain> [A-Za-z][\w .,:-]{3,80}+ ) (?= ["'`/$*>|@)] | \\[n*s)] )
      | (?P<decorated> (?:[ ]|[^\w\s"'`]) [^\w\s"'`] (?:[^"'`\\\n/$]|\\[^\w\n]){1,120} ) )"""
)
_DECORATED = lazy_regex(r"\W*?([^\w\s]{1,2}) *(\w.*)")
_WORD = lazy_regex(r"\w+")
_RULE = lazy_regex(r"([^\w\s])\1{3,}")
_PUNCTUATION_AT_ENDS = lazy_regex(r"^\W+|\W+$")
_MOST_WORDS = 12


def _plain(text: str) -> list[str]:
    return _PUNCTUATION_AT_ENDS.sub("", text).split()


def _decorated(text: str) -> list[str]:
    """The last marks before the words of a text like `=== Title ===`, and those. Or a bare rule."""
    if decorated := _DECORATED.match(text.replace("\\", "")):
        return [decorated[1], *_WORD.findall(decorated[2])]
    rule = None if _WORD.search(text) else _RULE.search(text)
    return [rule[0]] if rule else []


def quotations(code: str) -> Iterator[str]:
    for found in _QUOTATION.finditer(code):
        if words := _plain(found["plain"]) if found["plain"] else _decorated(found["decorated"]):
            yield " ".join(words)


def quotation_of(line: str, quoted: Container[str]) -> str | None:
    """The quotation that is a comment's line, or its first few words. The marker may be there."""
    for words in _plain(line), _decorated(line):
        for count in range(min(len(words), _MOST_WORDS), 0, -1):
            if (count > 2 or count == len(words)) and (text := " ".join(words[:count])) in quoted:
                return text
    return None
