"""Prose in a comment, and the lines beside it that may be code."""

from collections.abc import Iterator
from itertools import islice, pairwise

from commentree.checking.lanes.commented_out_code.fragments import skeleton
from commentree.checking.surroundings import indent_of
from commentree.checking.words.vocabulary import is_code_shaped, keywords
from commentree.regexes import lazy_regex
from commentree.syntax.comments.comment import Comment
from commentree.syntax.languages.language import Language

_OPENING_WORDS = lazy_regex(r"\s*((?:[\w'-]++[,:]? +)*[\w'-]+)([.?!:]?\s*\Z)?")
_ABBREVIATION = lazy_regex(r"(?i)\s*(?:e\.g|i\.e)\b")
_TWO_WORDS = lazy_regex(r"(?<![\w.])([A-Z]?[a-z]+) (?=([a-z]+)(?:[ ,.]|\Z))")
_CODE_LINE = lazy_regex(r"(?m)[;{})\]] *$| :?= |^ *(?:return|import|from|raise|continue|break)\b")
_CODE_START = lazy_regex(r"\s*(?:[a-z]+\b|[\w$*@#(\[].*[=(;{,\[])")
_SPEAKS_OF_EXAMPLE = lazy_regex(
    r"(?i)```|>>>|\b(?:examples?|usage|uncomment|pseudo\w*|equivalent|following|as follows)\b"
    r"|\be\.g\b(?!\.?,? \S(?s:.*)\.\s*\Z)"  # unless its sentence has given the example
)
_LEADS_INTO_EXAMPLE = lazy_regex(
    r"""(?ix) (?: [:,] | \be\.?g\.? | \bi\.?e\.? | \.\.\. | [-=]>
    | \b(?: like | as | becomes? | generates? | emits? | produces? | form | pattern | syntax | with
      | consider | of | to | into | is | matches | given | case | means | write | use | call | or
      | in | and | by | than | do | have | for | from | be | this ) ) \s*\Z"""
)
_LEADS_INTO_DEAD_CODE = lazy_regex(
    r"(?i)\W*(?:old|original|previous|disabled|removed|unused|debug|was|todo|fixme)\b[\w ]*:\s*"
)
_ADDRESSES_TOOL = lazy_regex(r"\s*(?!todo|fixme|note|https?)[a-z][\w-]+: ")
_SHOWS_WHAT_FAILS = lazy_regex(
    r"(?i)(?:n't|not) (?:compile|work|be done|do the job)|\b(?:this \w* ?fails|remind|commented)"
)
_UNDERLINE = lazy_regex(r"\s*[-=]{3,}")
_MOST_STARTS, _MOST_ENDS = 3, 2


def opens_as_prose(line: str, language: Language) -> bool:
    """A quick test, which spares the parser most comments."""
    opening = _OPENING_WORDS.match(line)
    if opening is None or _ABBREVIATION.match(line):
        return opening is not None
    words, reserved = opening[1].split(), keywords(language)
    if opening[2] is not None and words[0].rstrip(":") not in reserved:
        return not (words[0].endswith("--") or (words[0].endswith(":") and words[-1] in reserved))
    plain = [w[-1].isalpha() and w not in reserved and not is_code_shaped(w) for w in words[:-1]]
    return any(one and other for one, other in pairwise(plain))


def _is_remark(line: str, language: Language) -> bool:
    if opens_as_prose(line, language):
        return True
    bare = skeleton(line, language)
    pairs = _TWO_WORDS.findall(bare)
    return not bare or bare.endswith(".") or any(map(keywords(language).isdisjoint, pairs))


def introduces_example(prose: str) -> bool:
    if _LEADS_INTO_DEAD_CODE.fullmatch(prose):
        return False
    return bool(_SPEAKS_OF_EXAMPLE.search(prose) or _LEADS_INTO_EXAMPLE.search(prose[-40:]))


def keeps_on_purpose(remark: str) -> bool:
    """Whether a remark makes its code a warning, as "This does not compile" does."""
    return _SHOWS_WHAT_FAILS.search(remark) is not None


def may_introduce(lead: Comment) -> bool:
    """Whether a comment could be about the comment that follows it, after a blank line."""
    is_remark = lead.marker.kind in ("line", "block") and not lead.protected
    return is_remark and lead.placement == "standalone"


def follows_introduction(comment: Comment, lead: Comment) -> bool:
    """Whether a comment opens an example for the comment above, which is in another unit."""
    is_run = lead.end_row + 1 == comment.row and lead.column == comment.column
    if is_run and indent_of(comment.body) > indent_of(lead.body) + 1:
        return True
    return lead.body.endswith(":") and introduces_example(lead.body)


def _is_set_apart(lines: list[str], start: int, end: int) -> bool:
    """An example is introduced, indented, or between blank lines, or a sentence goes around it."""
    before, after = lines[:start], lines[end:]
    return (
        not all(line.strip() for line in before[-1:] + after[:1])
        or indent_of(lines[start]) > max(1, indent_of((before or after)[0]))
        or introduces_example("\n".join(before))
        or any(keeps_on_purpose(line) for line in before + after if not _CODE_LINE.search(line))
        or any(map(_UNDERLINE.fullmatch, after[:1]))
        or any(map(_ADDRESSES_TOOL.match, before))
        or any(line.endswith(":") and not below.strip() for line, below in pairwise(before))
        or bool(before and after and not after[0].lstrip()[0].isupper())
    )


def beside_remarks(lines: list[str], language: Language) -> Iterator[list[str]]:
    """The likeliest stretches to be code that has joined the remark above or below it."""
    suspects = [index for index, line in enumerate(lines) if _CODE_LINE.search(line)]
    last = (index for index in reversed(suspects) if not _is_remark(lines[index], language))
    for end in islice(last, _MOST_ENDS):
        openers = (i for i in range(end + 1) if _CODE_START.match(lines[i]))
        first = (index for index in openers if not _is_remark(lines[index], language))
        for start in islice(first, _MOST_STARTS):
            if end + 1 - start < len(lines) and not _is_set_apart(lines, start, end + 1):
                yield lines[start : end + 1]
