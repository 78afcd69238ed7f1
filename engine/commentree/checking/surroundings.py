"""Cheap looks at the lines of code around a comment. They work in any language, without a parse."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from functools import cached_property
from itertools import islice
from typing import TYPE_CHECKING

from commentree.checking.words.vocabulary import NAME
from commentree.regexes import lazy_regex
from commentree.syntax.analysis import Analysis
from commentree.syntax.comments.comment import Comment
from commentree.unit.attachment import code_only

if TYPE_CHECKING:
    from commentree.syntax.layers.tags import Tag

_LONGEST_LINE = 400
_LINES_FOR_EACH_SEMICOLON = 8
_NEAR = 8
_REACH = 30
"""How many lines away from a comment a look may go."""
_GOES_ON = lazy_regex(
    r"[)\]}.]|\{\Z|</|/?>|(?:else|elif|elsif|except|catch|finally|rescue|end|fi|done)\b"
)
_OPENS_BLOCK = lazy_regex(r"(?:[{(\[:]|\b(?:do|then|else|begin)|<\w[^<>]*(?<!/)>)\Z")
_ENDS_BLOCK = lazy_regex(
    r"[)\]}]|</|(?:else|elif|elsif|rescue|ensure|when|case|default|end|fi|done)\b"
)
_LATER_BRANCH = lazy_regex(
    r"[)\]}]|\{\Z|(?:else|elif|elsif|except|catch|finally|rescue|case|default|when)\b"
    r"|[^(=]+(?:\(.*\))? => \{\Z"
)
_END_WORDS = ("end", "else", "fi", "done")
_DOES_NOTHING = ("pass", "...", ":", ";")
_DECORATOR = lazy_regex(r"@\w|#\[")
_OPENS_TEST = lazy_regex(
    rb"""(?mx) ^[ \t]* (?: (?:it|test) (?:\(|\ )["'`] | (?:async\ )?(?:def|func)\ [Tt]est
    | \#\[(?:\w+::)?test\b | @Test\b | \[(?:Fact|Test)\] | TEST(?:_F)?\( )"""
)


def indent_of(line: str) -> int:
    return len(line[: len(line) - len(line.lstrip())].expandtabs())


def lines_of(comments: list[Comment]) -> tuple[int, ...]:
    """The numbers of the file's lines that the comments are on."""
    return tuple(line for c in comments for line in range(c.start_line, c.end_line + 1))


class Surroundings:
    """One file's code, without its comments. Rows count from 1, as a comment's do."""

    def __init__(self, analysis: Analysis) -> None:
        self._analysis = analysis

    @cached_property
    def code(self) -> bytes:
        return code_only(self._analysis)

    @cached_property
    def _rows(self) -> list[str]:
        return ["", *self.code.decode().split("\n")]

    @cached_property
    def _rows_of_code(self) -> list[int]:
        rows = [row for row, code in enumerate(self._rows) if code and not code.isspace()]
        return [row for row in rows if row not in self._comment_at or self.line(row)]

    @cached_property
    def _tags(self) -> list["Tag"]:
        from commentree.syntax.layers.tags import tag_finder

        template = self._analysis.language.template
        return tag_finder(template)(self._analysis.source.view) if template else []

    @cached_property
    def _comment_at(self) -> dict[int, Comment]:
        return {comment.row: comment for comment in self._analysis.comments}

    @cached_property
    def _rows_of_prose(self) -> set[int]:
        """The first and the last row of each comment that is no docstring and no directive."""
        return {
            row
            for comment in self._analysis.comments
            if comment.marker.kind != "docstring" and not comment.protected
            for row in (comment.row, comment.end_row)
        }

    @cached_property
    def names(self) -> frozenset[str]:
        return frozenset(NAME.findall(self.code.decode()))

    @cached_property
    def ends_statements_with_semicolons(self) -> bool:
        lines = [line for row in self._rows if (line := row.rstrip())]
        ended = sum(line[-1] == ";" for line in lines)
        return ended * _LINES_FOR_EACH_SEMICOLON >= max(len(lines), 1)

    @cached_property
    def has_tests(self) -> bool:
        return _OPENS_TEST.search(self.code) is not None

    def line(self, row: int) -> str:
        """The code of one row, stripped. `{}` is what a JSX comment leaves."""
        code = self._rows[row][:_LONGEST_LINE].strip() if 0 < row < len(self._rows) else ""
        return "" if code == "{}" and row in self._comment_at else code

    def is_amid_code(self, comment: Comment) -> bool:
        """Whether code follows the comment on its line, other than the brace of a JSX comment."""
        return comment.placement == "inline" and bool(self.line(comment.row))

    def _filled(self, start: int, step: int) -> Iterator[int]:
        return filter(self.line, range(start, start + step * _REACH, step))

    def lines_below(self, comment: Comment, count: int) -> list[str]:
        """The next lines that have code."""
        return [self.line(row) for row in islice(self._filled(comment.end_row + 1, 1), count)]

    def lines_near(self, comment: Comment) -> list[str]:
        return [self.line(row) for row in range(comment.row - _NEAR, comment.end_row + _NEAR)]

    def line_below(self, comment: Comment) -> str:
        return "".join(self.lines_below(comment, 1))

    def line_above(self, comment: Comment) -> str:
        """The last line with code, which for a trailing comment is its own."""
        return self.line(next(self._filled(comment.row, -1), 0))

    def statements_below(self, comment: Comment) -> list[str]:
        """The statements that a comment stands over, up to a blank line or the next comment."""
        first = comment.end_row + 1
        if not self.line(first):
            return []
        level, statements = indent_of(self._rows[first]), [self.line(first)]
        previous = first
        for row in self._filled(first + 1, 1):
            line, indent = self.line(row), indent_of(self._rows[row])
            if indent < level:
                break
            if indent > level or _GOES_ON.match(line) or _DECORATOR.match(self.line(previous)):
                statements[-1] += f"\n{line}"
            elif row > previous + 1:
                break
            else:
                statements.append(line)
            previous = row
        return statements

    def indent(self, row: int) -> int:
        return indent_of(self._rows[row])

    @cached_property
    def blocks(self) -> dict[int, int]:
        """For each row on which a comment starts, the row that opens its block, or else 0.

        The branches of one statement count as one block, which the first of them opens.
        """
        blocks: dict[int, int] = {}
        indents: list[int] = []
        openers: list[int] = []
        rows, comment_at, of_code = self._rows, self._comment_at, set(self._rows_of_code)
        for row in sorted(of_code.union(comment_at)):
            text = rows[row].expandtabs()
            line = text.lstrip()
            depth = bisect_left(indents, indent := len(text) - len(line))
            if row in comment_at:
                blocks[row] = openers[depth - 1] if depth else 0
            if row in of_code:
                goes_on = indent in indents and _LATER_BRANCH.match(line[:_LONGEST_LINE].rstrip())
                openers[depth:] = [openers[depth] if goes_on else row]
                indents[depth:] = [indent]
        return blocks

    def must_stay(self, comment: Comment) -> bool:
        """Whether a comment's place gives it a use, whatever it says."""
        return self._fills_block(comment) or self._is_printed(comment)

    def _fills_block(self, comment: Comment) -> bool:
        """Whether its block or file has no code, so that the comment shows that this is meant."""
        rows = self._rows_of_code
        after = bisect_right(rows, comment.row)
        if not rows or not after:
            return not rows
        above, below = rows[after - 1], rows[after] if after < len(rows) else 0
        opener, closer = self.line(above), self.line(below)
        if closer in _DOES_NOTHING or (_OPENS_BLOCK.search(opener) and _ENDS_BLOCK.match(closer)):
            return True
        if self.indent(below) > self.indent(above):
            return False
        is_closed = closer in _END_WORDS and self.indent(below) == self.indent(above)
        return bool(is_closed) or self.indent(comment.row) > self.indent(above)

    def _is_printed(self, comment: Comment) -> bool:
        """Whether the file is a template that passes the comment on to its output."""
        if self._analysis.language.template is None:
            return False
        index = bisect_right(self._tags, comment.start, key=lambda tag: tag.start)
        return not index or self._tags[index - 1].end <= comment.start

    @cached_property
    def _comment_ending_at(self) -> dict[int, Comment]:
        return {comment.next: comment for comment in self._analysis.comments}

    def comment_before(self, comment: Comment) -> Comment | None:
        """The comment that only white space parts from this one."""
        return self._comment_ending_at.get(comment.start)

    def touches_another(self, comments: list[Comment]) -> bool:
        """Whether prose of another unit has the line directly above or below these to itself."""
        rows = comments[0].row - 1, comments[-1].end_row + 1
        is_standalone = not self.line(comments[0].row)
        return is_standalone and any(r in self._rows_of_prose and not self.line(r) for r in rows)

    def neighbours(self, comment: Comment) -> Iterator[Comment]:
        """The nearest comment on each side in the block that is placed and indented alike."""
        is_trailing = comment.placement == "trailing"
        level = indent_of(self._rows[comment.row])
        for step in (-1, 1):
            start = comment.row - 1 if step < 0 else comment.end_row + 1
            for row in range(start, start + step * (2 if is_trailing else _REACH), step):
                other = self._comment_at.get(row)
                if self.line(row) and indent_of(self._rows[row]) < level:
                    break
                is_alike = other and other.placement == comment.placement
                if other and is_alike and indent_of(self._rows[row]) == level:
                    yield other
                    break
