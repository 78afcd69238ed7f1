"""Judges banners: ruled lines, with or without a short title."""

from commentree.checking.lanes.noise import phrase as phrases
from commentree.checking.lanes.noise.kinds import Noise
from commentree.checking.lanes.noise.overlap import overlap
from commentree.checking.surroundings import Surroundings
from commentree.english import word_list
from commentree.regexes import lazy_regex
from commentree.syntax.comments.comment import Comment

_INK = r"-=*#~_/+─━═"
_RULE = lazy_regex(rf"[{_INK}]{{4,}}")
_FLANKED = lazy_regex(rf"[{_INK}]{{2,}} *(\w.*?) *[{_INK}]{{2,}}|[{_INK}]{{3,}} +(\w.*)")
_SECTIONS = word_list("section-titles")
_MOST_WORDS = 6
_LINES_THAT_SHOW_A_TITLE = 3


def _titles(comments: list[Comment]) -> list[str] | None:
    """The lines with words, without their decoration. None if nothing is decorated."""
    titles, is_ruled = [], False
    for comment in comments:
        is_ruled |= not comment.body and comment.end - comment.start >= 8
        for line in filter(None, map(str.strip, comment.body.split("\n"))):
            if _RULE.fullmatch(line.replace(" ", "")):
                is_ruled = True
            elif flanked := _FLANKED.fullmatch(line):
                is_ruled = True
                titles.append(flanked[1] or flanked[2])
            else:
                titles.append(line.strip("#*/| "))
    return titles if is_ruled else None


def is_banner(comments: list[Comment]) -> bool:
    """Whether a unit is ruled, whatever its title says."""
    return comments[0].placement == "standalone" and _titles(comments) is not None


def judge(comments: list[Comment], around: Surroundings) -> Noise | None:
    titles = _titles(comments) if comments[0].placement == "standalone" else None
    if titles is None or len(titles) > 1:
        return None
    if not titles:
        return Noise("banner", True)
    phrase = phrases.read(titles[0].replace(":", "").replace("&", "and"))
    if phrase is None or phrase.text.count(" ") >= _MOST_WORDS:
        return None
    code = "\n".join(around.lines_below(comments[-1], _LINES_THAT_SHOW_A_TITLE))
    own = set(overlap(phrase.text, code).own) - _SECTIONS
    return Noise("banner", not own) if len(own) < 2 else None
