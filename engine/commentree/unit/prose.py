"""A comment's prose: its sentences, without tags, examples, tables, diagrams and licences."""

import re
from collections.abc import Iterator
from textwrap import dedent

from commentree.regexes import lazy_regex
from commentree.syntax.comments.comment import Comment

_UNSPACED = r"\u3041-\u30fa\u3400-\u9fff"
_ASCII_WORD = lazy_regex(r"[^\W_]\S*")
_WORD = lazy_regex(rf"[{_UNSPACED}]{{1,2}}|[^\W_{_UNSPACED}][^\s{_UNSPACED}]*")
"""Chinese and Japanese have no spaces, and about two letters to a word."""
_ENCLOSED = lazy_regex(
    r"""(?msx) ^[ \t]* (```|~~~) (?!`*+[^`\n]+`) .*? (?: ^[ \t]* \1 | \Z )
    | < (code|pre|example|table|param|typeparam|returns|exception|value) \b [^<>]* (?<!/) >
      .{0,5000}? </\2>
    | ^[ \t]* [@\\] (code|verbatim) \b .*? (?: [@\\] end\3 | \Z )"""
)
_MARKUP = lazy_regex(r"</?[a-z][^<>\n]*>")
_PROSE_TAG = lazy_regex(r"[@\\](?:brief|details|desc|description|summary|remarks?|note)\b")
_TAG = lazy_regex(
    r"[@\\][A-Za-z]|:\w[^:`]*:(?!\S)|>>>|\$ |\.\. |- (?i:parameters?|returns|throws)\b"
)
_SURE_TAG = lazy_regex(r"[@\\](?:t?param|return|throw|raise|example|see|since|type|author)|[^@\\]")
_RUNS_ON = lazy_regex(r"[a-z,]\Z")
"""After such a line, `@name` is more likely a word of its sentence than a tag."""
_SECTION = lazy_regex(
    r"""(?ix) (?: (?:keyword\ |other\ )? (?:args|arguments|parameters|params) | returns? | yields?
    | raises | throws | warns | attributes | methods | examples? | usage | see\ also
    | references ) :?"""
)
_UNDERLINE = lazy_regex(r"[-=~^]{3,}")
_ITEM = lazy_regex(r"(?:[-*+•]|\(?\w{1,2}[.)]) ")
_DRAWN = lazy_regex(r"[\u2500-\u259f]|\A\||\|\Z|\s\|\s.*\s\|\s|[-=]{2}[+>]|[+<][-=]{2}|\w {3,}\S")
_CODE = lazy_regex(r"(?:\{|[)\]}];)\Z|\A[\w.\[\]]+(?: [-+:]?= \S*[(\[].*|\(.*\)|(?: \w+)* = .*;)\Z")
_CODE_SPAN = lazy_regex(r"`++[^`]++`++")
_EXAMPLE_INDENT = 4


def is_documentation(comment: Comment) -> bool:
    """Whether a comment is of the doc kind, or stands where its language's convention puts one."""
    kind, owner = comment.marker.kind, comment.owner
    if kind in ("doc", "docstring"):
        return True
    is_conventional = kind == "block" or kind in comment.marker.language.documented_by
    return comment.documents and owner is not None and is_conventional


def count_words(text: str) -> int:
    return len((_ASCII_WORD if text.isascii() else _WORD).findall(text))


def words_by_line(comments: list[Comment]) -> list[int]:
    """The number of words on each line of a unit that has prose."""
    body = "\n".join(comment.body for comment in comments if not _is_for_tools(comment))
    lines = _sentences(_MARKUP.sub("", _ENCLOSED.sub("", _flush_left(body))).split("\n"))
    counts = (count_words(line) for line in lines if not _is_figure(line))
    return list(filter(None, counts))


def _is_for_tools(comment: Comment) -> bool:
    """Whether a comment is a licence, or a directive that is no documentation."""
    is_plain = comment.marker.kind in ("line", "block")
    return comment.protected == "license" or (is_plain and comment.protected == "directive")


def _flush_left(body: str) -> str:
    first, newline, rest = body.expandtabs().partition("\n")
    return first.strip() + newline + dedent(rest)


def _is_figure(line: str) -> bool:
    """Whether a line is code, or a row of a table or a drawing."""
    line = _CODE_SPAN.sub("name", line)
    is_mostly_signs = len(re.findall(r"[^\w\s]", line)) > len(re.findall(r"\w", line))
    return is_mostly_signs or bool(_DRAWN.search(line) or _CODE.search(line))


def _opens_tag(text: str, above: str) -> bool:
    if _TAG.match(text):
        return bool(_SURE_TAG.match(text)) or not _RUNS_ON.search(above)
    return _SECTION.fullmatch(text) is not None and (text[0].isupper() or text[-1] == ":")


def _sentences(lines: list[str]) -> Iterator[str]:
    """The lines, stripped, that belong to no tag, section of fields or indented example."""
    in_fields = in_tag = in_example = False
    margin, above = 0, ""
    for line, below in zip(lines, [*lines[1:], ""], strict=True):
        text = line.strip()
        indent = len(line) - len(line.lstrip())
        is_set_in = indent >= margin + _EXAMPLE_INDENT
        if not text:
            in_tag = in_tag and in_example
        elif _UNDERLINE.fullmatch(below.strip()):
            in_fields = _SECTION.fullmatch(text) is not None
            yield from [] if in_fields else [text]
        elif tag := _PROSE_TAG.match(text):
            in_tag = in_example = False
            yield text[tag.end() :]
        elif _opens_tag(text, above):
            in_tag, in_example, margin = True, text.startswith("@example"), indent
        elif in_tag or in_fields:
            pass
        elif is_set_in and not _ITEM.match(text) and (in_example or above[-1:] in ("", ":")):
            in_example = True
        else:
            margin, in_example = indent, False
            yield text
        above = text
