"""Recognises a comment that stands in for code, such as `... existing code ...`."""

from commentree.checking.lanes.noise.places import ASSERTION
from commentree.checking.surroundings import Surroundings
from commentree.regexes import lazy_regex
from commentree.syntax.comments.comment import Comment

_DECORATION = lazy_regex(r"[^\w.…]+")
_BRACKETED = lazy_regex(r"[(\[<].*[)\]>]")
_ELLIPSIS = lazy_regex(r"\.{3,}|…|(?:\. ){2}\.")
_CODE = r"""(?: code | implementations? | logic | imports? | methods? | functions? | file | class
    | components? | contents? | body | fields | properties | props | tests | routes | config\w*
    | styles | cases | script | module | handlers? | template | markup | lines )"""
_THE_REST = r"""(?: (?:keep\ |all\ |the\ |your\ )*
    (?: existing | rest\ of | previous | remaining | other | original ) )"""
_IS_UNCHANGED = r"""(?: (?:(?:remains?|stays?|is|are|kept|left)\ )?
    (?: unchanged | untouched | (?:the\ )?same(?:\ as\ before)? | as\ before | as\ is
      | omitted | elided | continues | (?:goes\ |continues\ )?here ) )"""
_IN_WORDS = lazy_regex(
    rf"""(?ix) {_THE_REST} (?:\ \w+){{0,3}} \ {_CODE} (?:\ (?:above|below))? \ {_IS_UNCHANGED}
    | (?:the\ )? rest\ of (?:\ \w+){{0,2}}
        \ (?:code|implementation|function|method|class|logic|component|module|script|file)
    | (?:keep\ (?:the\ )?|your\ )? existing\ (?:code|implementation)
    | (?:(?:the\ )?rest|everything\ else|code|implementation|logic|body) \ {_IS_UNCHANGED}
    | (?:\w+\ ){{0,5}} (?:omitted|elided|truncated|removed)\ for\ brevity
    | (?:same|unchanged)(?:\ code|\ implementation)?\ as\ before
    | unchanged(?:\ {_CODE}(?:\ omitted)?)?
    | no\ changes?(?:\ needed|\ required)?\ (?:here|below|above)"""
)
_WITH_ELLIPSIS = lazy_regex(
    rf"""(?ix) … \ (?!(?:and|but|or|then|so|which)\b) (?:\w+\ ){{2,8}} …
    | … \ (?:{_CODE}|snip|rest|existing) \ …
    | … \ (?: {_THE_REST} (?:\ \w+){{1,6}} | (?:more|additional) (?:\ \w+)? \ {_CODE}
            | (?:\w+\ ){{0,3}} (?:unchanged|omitted) )
    | {_THE_REST} (?:\ \w+){{0,3}} \ {_CODE} \ …"""
)
_HINT = lazy_regex(
    r"\.\.\.|\. \. |…|rest\W+of|existing|unchanged|untouched|same|as\W+(?:before|is)|omitted|elided"
    r"|continues|here\W*(?m:$)|brevity|no\W+change|[)\]>]\s*\Z"
)
"""Every placeholder has one of these, and few other comments do."""
_OPENS_EXAMPLE = lazy_regex(r"```|[:{]\s*\Z")
_LONGEST = 120


def _is_placeholder(line: str, may_describe_code: bool) -> bool:
    words = _DECORATION.sub(" ", _ELLIPSIS.sub(" … ", line).replace(".", " ")).strip()
    is_bracketed = "…" not in words and _BRACKETED.fullmatch(line.strip())
    if _WITH_ELLIPSIS.fullmatch(f"{words} …" if is_bracketed else words):
        return True
    return ("…" in words or not may_describe_code) and bool(_IN_WORDS.fullmatch(words.strip("… ")))


def has_placeholder(comments: list[Comment], around: Surroundings) -> bool:
    """Whether a unit stands in for code. It may be the only sign that the code was lost.

    A line of an example in a longer comment is none.
    """
    first, last = comments[0], comments[-1]
    text = "\n".join([comment.body for comment in comments])
    if first.marker.kind not in ("line", "block") or not _HINT.search(text.lower()):
        return False
    lines = [line for line in text.split("\n") if line.strip()]
    if len(lines) == 1 and _ELLIPSIS.fullmatch(lines[0].strip()):
        return not around.line(first.row) and not around.touches_another(comments)
    # "Other fields remain unchanged" may say what an assertion or an assignment means.
    describes = bool(around.line(first.row) or ASSERTION.match(around.line_below(last)))
    for line in lines:
        if len(line) <= _LONGEST and _is_placeholder(line, describes):
            return True
        if _OPENS_EXAMPLE.search(line):
            break
    return False
