"""A comment that is new or reworded can break a build, though the code around it is the same."""

import re
from collections.abc import Iterator
from functools import cached_property

from commentree.proof.comment_alignment import AlignedPair
from commentree.proof.parsed_region import ParsedRegion
from commentree.proof.result import Fault
from commentree.proof.version import FILLER, Version, squeeze
from commentree.regexes import compiled
from commentree.syntax.comments.comment import Comment

_ESCAPE = r"(?<!\\)(?:\\\\)*\\"
_FORBIDDEN: list[tuple[tuple[str, ...], str, str]] = [
    (
        (),
        r"[\x00-\x08\x0b\x0e-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ufeff]",
        "compilers refuse, or end a line at, such a control character",
    ),
    (
        ("java", "groovy", "scala"),
        _ESCAPE + r"u++(?![\da-fA-F]{4})",
        r"the compiler takes \u for the start of an escape, even in a comment",
    ),
    (
        ("python",),
        rf"""(?s)\A[uU]?["'].*{_ESCAPE}(?:(?i:u(?![\da-f]{{4}}))|x(?![\da-fA-F]{{2}})|N(?!\{{))""",
        "the docstring has a malformed escape",
    ),
    (
        ("julia",),
        rf"""(?s)\A(?:@doc\s+)?".*{_ESCAPE}(?![abefnrtv0-7\\"'`$\n]|[xuU][\da-fA-F])""",
        "the docstring has a malformed escape",
    ),
    (
        ("elixir",),
        rf"""(?s)\A@\w+[\s(]*+(?!~[A-Z]).*{_ESCAPE}(?:x(?![\da-fA-F{{])|u(?![\da-fA-F]{{4}}|\{{))""",
        "the docstring has a malformed escape",
    ),
    (("toml", "yaml"), r"\f", "the format allows no form feed"),
    (("zig",), r"\t", "the compiler allows no tab in a comment"),
    (("xml",), r"(?s)\A<!--.*--.*->\Z", "XML allows no -- inside a comment"),
]
"""The languages, or none for all; a pattern for the comment's text; and what is wrong."""

_STRICT_ABOUT_DOCS = ("rust", "zig", "elm", "solidity")
_ITEM = compiled(
    rb"(?:#\[.*?\]\s*)*+(?:pub|fn|struct|enum|union|trait|impl|mod|type|const|static|use|extern"
    rb"|async|unsafe|default|macro_rules)\b",
    re.DOTALL,
)
_IN_A_MACRO = compiled(
    rb"(?:#\[.*?\]\s*)*+(?:\w+\s*:(?!:)|[A-Z]\w*\s*[,({=}]|\$\(|\$\w+\s+\w)", re.DOTALL
)
"""The start of a field, a variant, or an item that the macro puts together."""
_SPACED = bytes.maketrans(FILLER, b" " * len(FILLER))
_HOLD_ITEMS = ("source_file", "declaration_list", "block", "token_tree")
_HOLD_MEMBERS = ("field_declaration_list", "ordered_field_declaration_list", "enum_variant_list")
_ONLY_INNER_ATTRIBUTES = compiled(rb"\{?(?:#!\[(?:[^\[\]]|\[[^\[\]]*\])*+\])*+")

_TAKES_COMMENTS = re.compile(
    r"""(?x) (?<!\.(?i:json))$ | (?:^|/) \.(?:vscode|devcontainer|zed)/
    | (?:^|/) (?: [tj]sconfig[\w.-]* | \.?devcontainer | \.eslintrc | \.babelrc | babel\.config
        | tslint | deno | appsettings[\w.-]* | launchSettings | turbo | typedoc | api-extractor
        | rush | pyrightconfig | language-configuration | \.?cspell | \.markdownlint | \.oxlintrc
        | angular ) \.json $"""
)


def strict_json_fault(path: str, line: int) -> Fault | None:
    """The fault of a JSON file's first comment, unless its reader is known to take comments."""
    if _TAKES_COMMENTS.search(path):
        return None
    return Fault("unproven", "there is no proof: plain JSON allows no comments", None, line)


def build_faults(old: Version, new: Version, links: list[AlignedPair]) -> Iterator[Fault]:
    written = [
        (one, other)
        for _, one, other in links
        if other and (not one or old.text(one) != new.text(other))
    ]
    docs = _DocPlaces(old, new)
    for one, other in written:
        before = old.text(one).decode() if one else ""
        if reason := _forbidden(other, new.text(other).decode(), before) or docs.objection(other):
            yield Fault("unproven", f"it may break the build: {reason}", None, other.start_line)
    if written and _is_utf8(old) and not _is_utf8(new):
        reason = "it may break the build: the file was UTF-8, and now is not"
        yield Fault("unproven", reason, None, min(other.start_line for _, other in written))


def _is_utf8(version: Version) -> bool:
    """Whether a file is valid UTF-8, or is in an encoding that it declares."""
    source = version.source
    if source.is_verbatim or source.encoding != "utf-8":
        return True
    return source.text(0, len(source.data)).encode() == source.data


def _forbidden(comment: Comment, text: str, before: str) -> str | None:
    """Why a compiler refuses a comment's text, unless it had that fault `before` too."""
    for languages, pattern, reason in _FORBIDDEN:
        applies = not languages or comment.marker.language.name in languages
        if applies and compiled(pattern).search(text) and not compiled(pattern).search(before):
            return reason
    return None


class _DocPlaces:
    """Where a doc comment may stand, in a language whose compiler parses doc comments."""

    def __init__(self, old: Version, new: Version) -> None:
        self._old, self._new = old, new

    @cached_property
    def _had(self) -> set[tuple[int, bool]]:
        placed = zip(self._old.comment_places, self._old.comments, strict=True)
        return {(place, c.marker.inner) for place, c in placed if c.marker.kind == "doc"}

    @cached_property
    def _places(self) -> dict[int, int]:
        starts = (comment.start for comment in self._new.comments)
        return dict(zip(starts, self._new.comment_places, strict=True))

    @cached_property
    def _disordered(self) -> set[int]:
        """The places where an inner doc comment follows an outer one."""
        outer, found = set(), set()
        for comment in (c for c in self._new.comments if c.marker.kind == "doc"):
            place = self._places[comment.start]
            if not comment.marker.inner:
                outer.add(place)
            elif place in outer:
                found.add(place)
        return found

    @cached_property
    def _region(self) -> ParsedRegion:
        return ParsedRegion(self._new, self._new.analysis.regions[0])

    def objection(self, comment: Comment) -> str | None:
        marker = comment.marker
        if marker.kind != "doc" or marker.language.name not in _STRICT_ABOUT_DOCS:
            return None
        place = self._places[comment.start]
        if place not in self._disordered and (
            (place, marker.inner) in self._had or self._is_in_place(comment)
        ):
            return None
        if marker.inner:
            return f"{marker.opener} may stand only at the top of a file or a block"
        return f"{marker.opener} must stand before something that it can document"

    def _is_in_place(self, comment: Comment) -> bool:
        masked, region = self._new.masked, self._region
        if comment.marker.language.name not in ("rust", "zig"):
            return comment.documents
        start, end = comment.start, comment.end
        while start and masked[start - 1] in FILLER:
            start -= 1
        while end < len(masked) and masked[end] in FILLER:
            end += 1
        holder = region.node(start - 1, end + 1) if start and end < len(masked) else region.root
        if comment.marker.inner:
            is_body = holder.type == "block" and holder.parent.type == "function_item"  # type: ignore[union-attr]
            is_container = is_body or holder.type in _HOLD_ITEMS[:2]
            is_container |= holder.type.endswith("_declaration")
            above = squeeze(masked[holder.start_byte : start])
            above = above[above.find(b"{") :] if holder.type.endswith("_declaration") else above
            return is_container and bool(_ONLY_INNER_ATTRIBUTES.fullmatch(above))
        if masked[end : end + 1] in b"})],;" or masked.startswith(b"#!", end):
            return False
        if comment.marker.language.name == "zig":
            return holder.type.lower() != "block"
        below = masked[end : end + 999].translate(_SPACED)
        is_in_braces = holder.type == "token_tree" and masked.startswith(b"{", holder.start_byte)
        if is_in_braces and masked[start - 1] in b"{,]" and _IN_A_MACRO.match(below):
            return True
        is_item = holder.type in _HOLD_ITEMS and _ITEM.match(below)
        return bool(is_item) or holder.type in _HOLD_MEMBERS
