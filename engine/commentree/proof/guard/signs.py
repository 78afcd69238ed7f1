"""Looking for the signs of `data/*.toml` in a file's comments."""

import re
from collections.abc import Callable
from functools import cache, cached_property
from typing import get_args

from commentree.english import is_common
from commentree.proof.guard.lines import CommentLine
from commentree.proof.guard.prose import is_sentence
from commentree.proof.guard.rules import Place, Sign, code_regex, expanded, rulebook, text_regex
from commentree.syntax.comments.comment import Comment
from commentree.syntax.languages.language import Kind

_Matcher = Callable[[str], re.Match[str] | None]
_NAME = re.compile(r"\w+")
_LOOK_BACK, _MOST_ALIASES = 160, 20


@cache
def _signs_of(language: str, kind: Kind, place: Place) -> list[Sign]:
    places = get_args(Place)
    reached = places[: places.index(place) + 1]
    return [
        sign
        for sign in rulebook().sign
        if sign.speaks(language)
        and kind in (sign.kinds or (kind,))
        and (sign.where if sign.line else "first") in reached
    ]


class SignSearch:
    """Gives a reason to each line of one file that a sign guards."""

    def __init__(self, path: str, view: bytes, code: bytes, is_template: bool = False) -> None:
        self._is_template = is_template
        self._path, self._view, self._code = path, view, code
        self._first_code = len(code) - len(code.removeprefix(b"<?php").lstrip())
        self._possible: dict[tuple[object, ...], list[tuple[Sign, _Matcher]]] = {}
        self._file_fits: dict[Sign, bool] = {}

    def mark(self, run: list[CommentLine]) -> None:
        filled = [index for index, line in enumerate(run) if any(map(str.isalnum, line.text))]
        covered = 0
        for index, line in enumerate(run):
            if line.comment.protected == "license":
                continue
            place: Place = "opening" if line.opening else "anywhere"
            if not filled or index <= filled[0]:
                place = "alone" if len(filled) < 2 else "first"
            following = run[index + 1].text if index + 1 < len(run) else ""
            if found := self._first_sign(line, place, following):
                sign, reason = found
                start = 0 if sign.extent == "run" and not line.comment.protected else index
                covered = index + 1 if sign.extent == "line" else len(run)
                for each in run[start:covered]:
                    each.reason = each.reason or reason
            if covered == len(run):
                return

    def _first_sign(
        self, line: CommentLine, place: Place, following: str
    ) -> tuple[Sign, str] | None:
        comment = line.comment
        for sign, matches in self._signs_for(line, place):
            if match := matches(line.text):
                word = match.groupdict().get("word") or ""
                fits = not sign.line or self._line_fits(sign, line.text, word, following)
                if fits and self._sits_right(sign, comment):
                    return sign, sign.reason.replace("{}", word[:40])
        return None

    def _signs_for(self, line: CommentLine, place: Place) -> list[tuple[Sign, _Matcher]]:
        """The signs that may hold for such a line. No other sign's regex is even compiled."""
        marker, placement = line.comment.marker, line.comment.placement
        key = (id(marker), placement, place, line.glued, line.in_table)
        if key not in self._possible:
            self._possible[key] = [
                (sign, text_regex(sign.line or "").match)
                for sign in _signs_of(marker.language.name, marker.kind, place)
                if (not sign.placements or placement in sign.placements)
                and (not sign.opener or text_regex(sign.opener).fullmatch(marker.opener))
                and (line.glued or not sign.glued)
                and not (line.in_table and sign.not_in_table)
                and (sign.line or self._fits_file(sign))
            ]
        return self._possible[key]

    def _fits_file(self, sign: Sign) -> bool:
        if sign not in self._file_fits:
            self._file_fits[sign] = bool(
                not (sign.unread_template and self._is_template)
                and (not sign.path or text_regex(sign.path).search(self._path))
                and (not sign.file or code_regex(sign.file).search(self._view))
                and (not sign.code or self._code_has(sign.code, sign.alias))
            )
        return self._file_fits[sign]

    def _code_has(self, pattern: str, alias: str | None) -> bool:
        if alias:
            names = sorted(set(code_regex(alias).findall(self._code)))[:_MOST_ALIASES]
            pattern = expanded(pattern).replace("{alias}", b"|".join(names).decode() or "(?!)")
        return code_regex(pattern).search(self._code) is not None

    def _line_fits(self, sign: Sign, text: str, word: str, following: str) -> bool:
        return not (
            (sign.unless and text_regex(sign.unless).match(text))
            or (sign.following and not text_regex(sign.following).match(following))
            or (sign.uncommon and is_common(word))
            or (sign.terse and is_sentence(text))
            or (sign.foreign and self._names.issuperset(_NAME.findall(word.lower())))
            or (not sign.even_code and text_regex("<CODE>").match(text))
        )

    def _sits_right(self, sign: Sign, comment: Comment) -> bool:
        if sign.documents and not (comment.documents or comment.marker.kind == "doc"):
            return False
        if sign.header and comment.start > self._first_code:
            return False
        if sign.after and not code_regex(sign.after).match(self._view, comment.end):
            return False
        start = max(0, comment.start - _LOOK_BACK)
        if sign.before and not code_regex(sign.before).search(self._code, start, comment.start):
            return False
        return self._fits_file(sign)

    @cached_property
    def _names(self) -> set[str]:
        return set(_NAME.findall(self._code.decode().lower()))
