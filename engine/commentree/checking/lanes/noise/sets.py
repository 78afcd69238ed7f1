"""Finds the comments that a reader takes together, so that removing only some would leave a gap.

Those are a file's banners, a numbered series, the labels of a block, a column of remarks at the
ends of lines, the phases of a test, and a comment with the one that goes on from it or undoes it.
Units that share a key are in one set.
"""

from collections.abc import Collection, Hashable, Iterator

from commentree.checking.lanes.noise import banners, phrase, places
from commentree.checking.lanes.noise.overlap import content
from commentree.checking.parsed import ParsedFile
from commentree.checking.surroundings import Surroundings
from commentree.english import stem
from commentree.regexes import lazy_regex
from commentree.syntax.comments.comment import Comment

_NUMBERED = lazy_regex(
    r"""(?x) \W*+ (?: (?:[A-Za-z]+\ ){1,2} \#? (\d{1,2}|[A-H]|[IVX]{1,4}) [a-z]? (?:\ ?[-:.)/–—]|\Z)
                   | .*? \b(?i:step|phase|part|stage|pass|case) \ ? (\d{1,2})
                   | (\d{1,2}|[A-Ha-h]|[ivx]{1,4}) (?:[a-z]|\.\d+)? (?:[.):\]/]|\ -) (?:\ |\d) )"""  # noqa: RUF001
)
_FIRST_NUMBERS = ("0", "1", "A", "I")
_IN_ORDER = lazy_regex(
    r"(?i)\W*(?:first|second|third|next|finally|lastly|arrange|act|assert|given|when|then)\b"
)
_GOES_ON = lazy_regex(
    r"(?i)\s*(?:\.\.\.|…|(?:and|or|but|then|else|otherwise|also|second|next|finally|same|likewise"
    r"|similarly|ditto|which|now|after that|if not|if that|fall ?back|\w+ (?:it|them))\b)"
    r"|.*\b(?:again|too|as well|as above)\W*\Z"
)
_ALTERNATIVE = lazy_regex(r"(?i)\A\W*(?:try|attempt|prefer|fall ?back)\b|\bfirst\W*\Z")
_UNDOES = lazy_regex(
    r"(?i)\W*(?:stop|end|close|release|restore|roll ?back|un\w+|dis\w+|clean ?up) "
)
_PHASE_OF_TEST = lazy_regex(
    r"(?i)\W*(?:set ?up|mock|arrange|act|call|execute|run|test|assert\w*|verify|check|should"
    r"|expect|clean ?up)\b"
)
_LONGEST_READ = 200
_MOST_WORDS_OF_LABEL = 8


def _words(comment: Comment) -> list[str]:
    """The stems of a comment's words, up to any aside."""
    return [stem(word) for word in content(comment.body[:_LONGEST_READ].partition("(")[0])]


def _label_keys(comment: Comment, around: Surroundings) -> Iterator[Hashable]:
    """What a comment may share with its sibling labels: some words, or a kind of place."""
    words, block = _words(comment), around.blocks[comment.row]
    owner = comment.owner
    scope = (owner.name, owner.start) if owner and owner.role == "function" else block
    if not words:
        return
    if phrase.is_label(comment.body[:_LONGEST_READ]):
        yield "label", block
    yield "opens with", scope, words[0]
    if around.has_tests and _PHASE_OF_TEST.match(comment.body):
        yield "phase of a test", scope
    if _ALTERNATIVE.search(comment.body):
        yield "alternative", scope
    if around.indent(comment.row - 1) < around.indent(comment.row) and around.line(comment.row - 1):
        yield "opens a branch", block
    if len(words) <= _MOST_WORDS_OF_LABEL:
        yield "ends with", block, words[-1]
        if len(words) > 1:
            yield "has the object", scope, *words[1:]


def _keys(comments: list[Comment], around: Surroundings) -> Iterator[Hashable]:
    first, last = comments[0], comments[-1]
    if _IN_ORDER.match(first.body):
        yield "in order", around.blocks[first.row]
    if around.line(first.row):
        yield from (("beside", first.row), ("beside", last.end_row + 1))
    else:
        yield "beside", first.row
        for comment in comments:
            if comment is first or comment.body.lstrip()[:1].isupper():
                yield from _label_keys(comment, around)


def _near(file: ParsedFile, removable: Collection[int]) -> set[int]:
    """The units that share a definition or a block with a removable one, or stand beside code."""
    around, firsts = file.around, [comments[0] for comments in file.groups]
    symbols = {firsts[index].symbol for index in removable}
    blocks = {around.blocks[firsts[index].row] for index in removable}
    return {
        index
        for index, first in enumerate(firsts)
        if first.symbol in symbols or around.blocks[first.row] in blocks or first.code_before
    }


def touches_another_definition(file: ParsedFile, index: int) -> bool:
    """Whether a unit of another definition is on the next line, and may join this unit's set."""
    own = file.groups[index]
    return any(
        other[0].symbol != own[0].symbol
        and other[0].row <= own[-1].end_row + 1
        and own[0].row <= other[-1].end_row + 1
        for other in file.groups[max(index - 1, 0) : index + 2]
    )


def _links(file: ParsedFile, near: set[int]) -> Iterator[tuple[int, int]]:
    """Pairs of units that belong together. Only banners and numbers join a unit that is far."""
    first_with: dict[Hashable, int] = {}
    latest: dict[Hashable, int] = {}
    for index, comments in enumerate(file.groups):
        first, keys = comments[0], list[Hashable]()
        if banners.is_banner(comments):
            keys.append("banner")
        elif places.is_documentation(first):
            continue
        numbers = (_NUMBERED.match(comment.body, 0, _LONGEST_READ) for comment in comments[:2])
        if numbered := next(filter(None, numbers), None):
            keys.append(("numbered", first.symbol))
            if numbered[numbered.lastindex or 0].upper() not in _FIRST_NUMBERS:
                yield index, latest.get("numbered", index)
            latest["numbered"] = index
        if index in near:
            keys += _keys(comments, file.around)
            level, words = (first.symbol, file.around.indent(first.row)), _words(first)
            if _GOES_ON.match(first.body, 0, _LONGEST_READ):
                yield index, latest.get(level, latest.get(first.symbol, index))
            if _UNDOES.match(first.body):
                yield from ((index, latest.get((first.symbol, word), index)) for word in words[1:3])
            latest |= {(first.symbol, word): index for word in words[-1:]}
            latest[level] = latest[first.symbol] = index
        yield from ((index, first_with.setdefault(key, index)) for key in keys)


def of_file(file: ParsedFile, removable: Collection[int]) -> list[list[int]]:
    """The indexes of the units of each set, in order. `removable` has those that could go alone."""
    sets: dict[int, list[int]] = {}
    for pair in _links(file, _near(file, removable)):
        small, large = sorted((sets.setdefault(index, [index]) for index in pair), key=len)
        if small is not large:
            large += small
            sets |= dict.fromkeys(small, large)
    return [sorted(each) for index, each in sets.items() if index == each[0] and len(each) > 1]
