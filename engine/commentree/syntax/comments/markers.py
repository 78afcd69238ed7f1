"""Comment markers: where a comment may start, where it ends, and what it says."""

import re
from functools import cache

from msgspec import Struct, structs

from commentree.regexes import compiled, lazy_regex
from commentree.syntax.languages.language import Kind, Language
from commentree.syntax.reading import Reading
from commentree.syntax.spans import Doubt, Span, skip_space

_GUTTER = lazy_regex(r"\n[ \t]*\*+")
_SPACED_GUTTER = lazy_regex(r"\n[ \t]*\*++(?!\S)")
_EVEN_FRAME = lazy_regex(r".*+(\n[ \t]*+\*)(?!\*).*+(?:\1(?!\*).*+)*+\n[ \t]*+")
"""The usual block comment: the same gutter on each line, and the closer on a line of its own."""
_FILLED_LINE = lazy_regex(r"\n[ \t]*\S")
_SHEBANG = lazy_regex(rb"#!(?![ \t]*\[).*")
CONTINUED_LINE = lazy_regex(rb"(?:[^\n\\]++|\\[ \t]*\n|\\)*+")
_QUOTED = lazy_regex(r"""("{3}|'{3}|"|')((?:\\.|[^\\])*?)\1""", re.DOTALL)


class Marker(Struct, frozen=True, eq=False):
    """One way to write a comment in one language."""

    language: Language
    kind: Kind
    opener: str
    closer: str | None = None
    inner: bool = False
    """The comment documents the definition around it, never the one below."""
    is_line: bool = False
    """This field follows from the other fields, and is stored because every comment asks."""

    __hash__ = object.__hash__

    def __post_init__(self) -> None:
        structs.force_setattr(self, "is_line", self.closer is None and self.kind != "docstring")


Found = tuple[int, int, Marker, str]
"""A comment's start, end, marker and body: its text without markers, quotes or gutter."""


def shebang_end(view: bytes) -> int:
    """Where the shebang ends, or 0. Rust's `#![attribute]` is no shebang."""
    return match.end() if (match := _SHEBANG.match(view)) else 0


def regex_of(marker: str) -> str:
    return marker[3:] if marker.startswith("re:") else re.escape(marker)


def rest_of_block(closer: str) -> str:
    """A regex for all up to the end of the closer, or of the text.

    It stops only at the closer's last character, which is several times faster than a lazy `.*?`.
    """
    least, last, whole = len(closer) - 1, re.escape(closer[-1]), re.escape(closer)
    return f"(?s:.{{0,{least}}}+)(?:[^{last}]*+{last}(?<!{whole}))*+[^{last}]*+{last}?"


def _opening_regex(marker: Marker) -> str:
    """A doc marker that goes on (`////`, `/***`, `/**/`) is an ordinary one, with a longer rule."""
    regex, last = regex_of(marker.opener), marker.opener[-1]
    if marker.opener.startswith("re:") or last.isalnum():
        return regex
    if marker.kind == "doc":
        ends = (
            f"|(?<={re.escape(marker.closer[0])}){re.escape(marker.closer[1:])}"
            if marker.closer
            else ""
        )
        return f"{regex}(?!{re.escape(last)}{ends})"
    return regex if marker.closer else f"{regex}{re.escape(last)}*"


def _declared(language: Language) -> list[Marker]:
    markers = [Marker(language, "line", opener) for opener in language.line]
    markers += [Marker(language, "block", opener, closer) for opener, closer in language.block]
    for opener in language.doc + language.inner_doc:
        closer = next((c for o, c in language.block if opener.startswith(o)), None)
        markers.append(Marker(language, "doc", opener, closer, opener in language.inner_doc))
    return sorted(markers, key=lambda m: (-len(m.opener), m.kind != "doc"))


def _shortest(openers: list[str]) -> list[str]:
    """The openers that extend no other: wherever `/**` starts, `/*` does too."""
    literal = [opener for opener in openers if not opener.startswith("re:")]
    return [
        opener
        for opener in dict.fromkeys(openers)
        if not any(opener != other and opener.startswith(other) for other in literal)
    ]


def _stop_regex(opener: str, language: Language) -> str:
    """Of a run like `///`, only the end is surely in the comment: its start may close a regex."""
    is_run = opener in language.line and len(set(opener)) == 1
    return f"{re.escape(opener)}(?!{re.escape(opener[0])})" if is_run else regex_of(opener)


def _block_body(inside: str, opener: str) -> str:
    if "*" not in inside:
        return inside
    if "*" in opener:
        inside = inside.strip("*")
    if "\n" not in inside:
        return inside
    if frame := _EVEN_FRAME.fullmatch(inside):
        return inside.replace(frame[1], "\n")
    filled = len(_FILLED_LINE.findall(inside))
    bare, gutters = _GUTTER.subn("\n", inside)
    if gutters < filled or not inside.rstrip(" \t").endswith("\n"):
        # Only in a full frame can a star that touches a word be gutter, and not `*p` or `*this*`.
        bare, gutters = _SPACED_GUTTER.subn("\n", inside)
    return bare if 2 * gutters >= filled else inside


def _quoted(view: bytes, span: Span, marker: Marker) -> Found:
    raw = view[span[0] : span[1]].rstrip()
    text = raw.decode()
    bare = text.removeprefix("r") if len(text) > len('r""""""') else text
    if bare[:3] in ('"""', "'''") and bare.find(bare[:3], 3) == len(bare) - 3:
        body = bare[3:-3]
    else:
        body = " ".join(match[2] for match in _QUOTED.finditer(text)) or text
    return span[0], span[0] + len(raw), marker, body


class Markers:
    """A language's markers, compiled."""

    def __init__(self, language: Language) -> None:
        self.language = language
        self.declared = _declared(language)
        self._docstring = Marker(language, "docstring", "")
        self._inner = Marker(language, "docstring", "", inner=True)
        self._shebang = Marker(language, "line", "#!")
        self._unknown = Marker(language, "block", "", "")
        openings = [f"(?:{_opening_regex(m)})(?P<m{i}>)" for i, m in enumerate(self.declared)]
        # A regex as an opener may match white space, so only a literal one may follow an indent.
        indent = "" if any(m.opener.startswith("re:") for m in self.declared) else r"[ \t]*+"
        self._opening = compiled(f"{indent}()(?:{'|'.join(openings) or '(?!)'})".encode(), re.M)
        self._by_group: dict[int | None, Marker] = {
            self._opening.groupindex[f"m{i}"]: marker for i, marker in enumerate(self.declared)
        }
        openers = [*language.line, *(opener for opener, _ in language.block)]
        openers = _shortest([*openers, *language.doc])
        # One search for each: a pattern with a literal prefix is far faster than an alternation.
        self._openers = [lazy_regex(_stop_regex(o, language).encode(), re.M) for o in openers]
        self._landmarks = [lazy_regex(regex.encode(), re.M) for regex in language.landmarks]

    def landmarks(self, view: bytes) -> list[int]:
        return [match.start() for regex in self._landmarks for match in regex.finditer(view)]

    def stops(self, view: bytes) -> list[int]:
        """An offset in the opener of whatever might be a comment, and each landmark, in order."""
        stops = [match.start() for regex in self._openers for match in regex.finditer(view)]
        shebang = [0] if view.startswith(b"#!") else []
        return sorted(stops + self.landmarks(view) + shebang)

    def cut(self, view: bytes, reading: Reading) -> list[Found]:
        """The reading's comments, then its docstrings. New doubts are added to the reading."""
        found = self._comments(view, reading.comments, reading.doubts)
        found += [_quoted(view, span, self._docstring) for span in reading.docstrings]
        return found + [_quoted(view, span, self._inner) for span in reading.inner_docstrings]

    def _comments(self, view: bytes, spans: list[Span], doubts: list[Doubt]) -> list[Found]:
        """Turn what a grammar or lexer reports into single comments with exact ends.

        Grammars keep white space at either end, and join runs of line comments into one node.
        """
        found: list[Found] = []
        opening, by_group = self._opening.match, self._by_group
        continues, has_shebang = self.language.continuation, view.startswith(b"#!")
        for start, limit in spans:
            while start < limit:
                if has_shebang and not start:
                    marker, inside = self._shebang, 2
                elif match := opening(view, start):
                    marker, start, inside = by_group[match.lastindex], match.end(1), match.end()
                    if start >= limit:
                        break
                elif view[start : start + 1].isspace():
                    start = skip_space(view, start)
                    continue
                else:
                    marker, inside = self._unknown, start
                    doubts.append((start, "the grammar reports a comment with no known marker"))
                if marker.closer is not None:
                    found.append(self._block(view, start, inside, limit, marker, doubts))
                    break
                end = view.find(b"\n", start, limit)
                if end < 0:
                    end = limit
                elif continues:
                    end = CONTINUED_LINE.match(view, start, limit).end()  # type: ignore[union-attr]
                body = view[inside:end].rstrip()
                last = inside + len(body) if body else min(inside, end)
                found.append((start, last, marker, body.decode()))
                start = end + 1
        return found

    def _block(
        self, view: bytes, start: int, inside: int, limit: int, marker: Marker, doubts: list[Doubt]
    ) -> Found:
        end = start + len(view[start:limit].rstrip())
        text, closer = view[inside:end].decode(), marker.closer or ""
        if text.endswith(closer):
            text = text.removesuffix(closer)
        elif closer.startswith("re:") and (
            match := compiled(f"(?:{closer[3:]})\\Z", re.M).search(text)
        ):
            text = text[: match.start()]
        elif not view[start:end].replace(b"\\\n", b"").endswith(closer.encode()):
            doubts.append((start, "a block comment is never closed"))
        return start, end, marker, _block_body(text, marker.opener)


@cache
def markers_of(language: Language) -> Markers:
    return Markers(language)
