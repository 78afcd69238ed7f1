"""Runs the lexer that a language's TOML file declares: a stack of modes, each a list of rules."""

import re
from collections.abc import Iterator

from commentree.regexes import compiled
from commentree.syntax.comments.markers import (
    CONTINUED_LINE,
    Marker,
    markers_of,
    regex_of,
    rest_of_block,
    shebang_end,
)
from commentree.syntax.languages.language import Language, LexerRule
from commentree.syntax.reading import Reading
from commentree.syntax.spans import Span

Modes = dict[str, tuple[LexerRule, ...]]
Step = tuple[str, LexerRule, re.Pattern[bytes] | None]
"""A regex, its rule, and for a block comment that nests, what opens or closes a level."""


def _marker_step(marker: Marker, rule: LexerRule) -> Step:
    opener, language = regex_of(marker.opener), marker.language
    if marker.closer is None:
        rest = CONTINUED_LINE.pattern.decode() if language.continuation else r"[^\n]*"
        return f"{opener}{rest}", rule, None
    closer = regex_of(marker.closer)
    if language.nested:
        return opener, rule, compiled(f"(?P<open>{opener})|{closer}".encode(), re.MULTILINE)
    if marker.closer.startswith("re:"):
        return rf"{opener}(?s:.*?{closer}|.*)", rule, None
    return opener + rest_of_block(marker.closer), rule, None


def _steps(language: Language, modes: Modes, name: str) -> Iterator[Step]:
    for rule in modes[name]:
        if rule.include:
            yield from _steps(language, modes, rule.include)
        elif rule.match is not None:
            yield rule.match, rule, None
        else:
            markers = markers_of(language).declared
            plain = [marker for marker in markers if marker.kind != "doc"]
            # `/**` and `/*!` add nothing to `/*`, and would take the star that closes `/**/`.
            for marker in markers:
                alike = tuple(
                    m.opener for m in plain if m is not marker and m.closer == marker.closer
                )
                if not marker.opener.startswith(alike):
                    yield _marker_step(marker, rule)


def _nested_end(view: bytes, position: int, level: re.Pattern[bytes]) -> int | None:
    depth = 1
    for match in level.finditer(view, position):
        depth += 1 if match["open"] else -1
        if depth == 0:
            return match.end()
    return None


class _Mode:
    def __init__(self, steps: list[Step]) -> None:
        # Naming an empty group at the end keeps the regex engine's search for a first character.
        pattern = "|".join(f"(?:{step[0]})(?P<_{index}>)" for index, step in enumerate(steps))
        self._regex = compiled(pattern.encode(), re.MULTILINE)
        self.steps = {self._regex.groupindex[f"_{i}"]: step[1:] for i, step in enumerate(steps)}
        self._is_comment: dict[int | None, bool] = {
            group: rule.comment
            for group, (rule, level) in self.steps.items()
            if not (level or rule.push or rule.pop or rule.doubt)
        }

    def advance(self, view: bytes, position: int, comments: list[Span]) -> re.Match[bytes] | None:
        """Pass over whole strings and collect whole comments, up to a match that needs more."""
        is_comment = self._is_comment.get
        for match in self._regex.finditer(view, position):
            start, end = span = match.span()
            verdict = is_comment(match.lastindex)
            if verdict is None or start == end:
                return match if position < len(view) else None
            if verdict:
                comments.append(span)
            position = end
        return None


class DeclaredLexer:
    def __init__(self, language: Language, modes: Modes) -> None:
        self._modes = {name: _Mode(list(_steps(language, modes, name))) for name in modes}

    def lex(self, view: bytes) -> Reading:
        lexed = Reading()
        mode, position = self._modes["code"], shebang_end(view)
        stack: list[tuple[_Mode, int]] = []
        if position:
            lexed.comments.append((0, position))
        while match := mode.advance(view, position, lexed.comments):
            rule, level = mode.steps[match.lastindex or 0]
            start, position = match.span()
            if level:
                end = _nested_end(view, position, level)
                if end is None:
                    lexed.doubts.append((start, "a block comment is never closed"))
                position = end or len(view)
            if rule.comment:
                lexed.comments.append((start, position))
            if rule.doubt:
                lexed.doubts.append((start, rule.doubt))
            before = mode
            if rule.pop and stack:
                mode, _ = stack.pop()
            if rule.push:
                stack.append((mode, start))
                mode = self._modes[rule.push]
            if start == position and mode is before:
                position += 1
        # A mode whose name starts with an underscore may last to the end of the file.
        if stack and not any(m is mode and name[0] == "_" for name, m in self._modes.items()):
            lexed.doubts.append((stack[-1][1], "a string or bracket is never closed"))
        return lexed
