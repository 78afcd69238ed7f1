"""Finds the noise in a whole unit: all of it, or the lines that have joined a good comment."""

from typing import NamedTuple

from commentree.checking.lanes.noise import banners, edits, phrase, placeholders, places, restating
from commentree.checking.lanes.noise.kinds import Noise
from commentree.checking.parsed import ParsedUnit
from commentree.checking.surroundings import Surroundings
from commentree.regexes import lazy_regex
from commentree.syntax.comments.comment import Comment

_LONGEST_UNIT = 2000
_LONGEST_LINE = 120
_RUNS_ON = lazy_regex(r"(?i)(?:[-,:;(]|\b(?:the|an?|to|of|and|or|in|for|with|by|is|we|that))\Z")
_LEANS_BACK = lazy_regex(r"(?i)\b(?:th(?:is|ese|at|ose|ey|em|en)|its?|if|otherwise|but|so|also)\b")
_OPENS_SENTENCE = lazy_regex(r" ?(?:[A-Z][a-z]*[ ,]|[A-Z]+[:(])")
_ENDS_SENTENCE = lazy_regex(r"(?<!\.\w)(?<!\.)[.!?]\Z")
_NEVER_A_NAME = lazy_regex(r" ?(?:(?:The|An?|We) |(?:TODO|FIXME|NOTE|Note)[:(])")
_WORDS_THAT_MAY_LEAN = 5


class NoisyComments(NamedTuple):
    noise: Noise
    comments: list[Comment]
    """The unit's comments that the noise consists of."""


def judge_line(comment: Comment, last: Comment, around: Surroundings) -> Noise | None:
    """`last` is the unit's last comment, and so the one that touches the code."""
    line = comment.body.strip()
    if len(line) > _LONGEST_LINE or "\n" in line:
        return None
    own_line = around.line(last.row)
    if noise := edits.judge(line, own_line or around.line(last.end_row + 1), bool(own_line)):
        # Beside a test's data, "Changed from a to b" tells how it differs from the data before.
        may_describe_data = noise.kind == "edit" and own_line and around.has_tests
        return noise._replace(is_sure=False) if may_describe_data else noise
    said = phrase.read(line)
    return restating.judge(said, last, around) if said else None


def _stands_apart(comments: list[Comment], index: int) -> bool:
    """Whether a line of a longer comment reads as a sentence on which no other line leans."""
    before, (line, *after) = comments[:index], comments[index:]
    if any(other.body.endswith(":") and _OPENS_SENTENCE.match(other.body) for other in before):
        return False
    said = "".join(other.body for other in before)
    if before and (_RUNS_ON.search(before[-1].body) or said.count("(") > said.count(")")):
        return False
    if edits.is_chat(line.body):
        return True
    if not _OPENS_SENTENCE.match(line.body):
        return False
    if not after:
        return True
    opening = " ".join(after[0].body.split()[:_WORDS_THAT_MAY_LEAN])
    return bool(_OPENS_SENTENCE.match(after[0].body)) and not _LEANS_BACK.search(opening)


def _is_clean_cut(upper: Comment, lower: Comment) -> bool:
    """Whether one sentence surely ends between two lines. A capital alone may open a name."""
    if _ENDS_SENTENCE.search(upper.body):
        return True
    return not _RUNS_ON.search(upper.body) and _NEVER_A_NAME.match(lower.body) is not None


def _joined_noise(comments: list[Comment], around: Surroundings) -> NoisyComments | None:
    """Beside a line that says something, only sure noise counts. A banner goes with its title."""
    noises = {
        index: noise
        for index, comment in enumerate(comments)
        if _stands_apart(comments, index)
        if (noise := judge_line(comment, comments[-1], around))
    }
    found = {index: noise for index, noise in noises.items() if noise.is_sure}
    if not found:
        return NoisyComments(noises[0], comments) if len(noises) == len(comments) else None
    rest = [comment for index, comment in enumerate(comments) if index not in found]
    is_all_noise = not rest or banners.judge(rest, around) == Noise("banner", is_sure=True)
    noisy = comments if is_all_noise else [comments[index] for index in found]
    cuts = (i for i in range(1, len(comments)) if (i in found) != (i - 1 in found))
    is_sure = is_all_noise or all(_is_clean_cut(comments[i - 1], comments[i]) for i in cuts)
    return NoisyComments(found[min(found)]._replace(is_sure=is_sure), noisy)


def _noise_in(unit: ParsedUnit) -> NoisyComments | None:
    comments, first, around = unit.comments, unit.first, unit.around
    if len(unit.body) > _LONGEST_UNIT or around.is_amid_code(unit.last):
        return None
    if len(comments) == 1 and first.marker.kind in ("line", "block") and edits.is_chat(first.body):
        return NoisyComments(Noise("chat", is_sure=True), comments)
    if places.is_documentation(first) or around.touches_another(comments):
        return None
    if noise := banners.judge(comments, around):
        return NoisyComments(noise, comments)
    if len(comments) > 1:
        return _joined_noise(comments, around)
    noise = judge_line(first, first, around)
    return NoisyComments(noise, comments) if noise else None


def may_only_restate(unit: ParsedUnit) -> bool:
    """A quick test that each sure restatement in one comment passes, and few other units."""
    line = unit.body.strip()
    if len(unit.comments) > 1 or len(line) > _LONGEST_LINE or "\n" in line:
        return False
    if places.is_documentation(unit.first):
        return False
    if len(places.statements_of(unit.first, unit.around)) != 1 or not (said := phrase.read(line)):
        return False
    return restating.judge(said, unit.first, unit.around) == Noise("restatement", is_sure=True)


def find(unit: ParsedUnit) -> NoisyComments | None:
    """The noise in a unit, judged apart from the file's other comments."""
    noisy = _noise_in(unit)
    if not placeholders.has_placeholder(unit.comments, unit.around):
        return noisy
    kind = noisy.noise.kind if noisy else "chat"
    return NoisyComments(Noise(kind, is_sure=False, is_placeholder=True), unit.comments)
