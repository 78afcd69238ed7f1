"""The work on one file. It is a pure function, and runs in a worker process."""

import re
from collections import Counter

from msgspec import DecodeError, Raw, json, msgpack

from commentree.corpus.exclusions import BINARY, GENERATED, MINIFIED, REPORT, UNKNOWN
from commentree.corpus.summary import Cell, Lines, Question, Summary
from commentree.syntax import catalog, detection
from commentree.syntax.analysis import Analysis, analyse
from commentree.syntax.decoding import Source, is_binary
from commentree.syntax.extraction import Reach
from commentree.syntax.language import Kind, Language
from commentree.unit.grouping import draft, group
from commentree.unit.model import Draft

_BLANK_LINE = re.compile(rb"\n[ \t\f\v]*(?=\n)")
_BANNER = re.compile(
    r"""(?x)(^|\s)@generated\b | <auto-?generated
    | (?i: generated\b (?s:.{0,200}) \b(do\s+not|don't)\s+(edit|modify)
         | \bdo\s+not\s+(edit|modify)\b (?s:.{0,200}) generated )"""
)
_BANNER_WORDS = (b"@generated", b"<auto", b"edit", b"modify")
_REPORT = re.compile(rb'\{\s*"schema": 1,\s*"verdict": "\w+",\s*"findings": \[')
_HEAD_BYTES, _HEAD_LINES = 8192, 10
_MINIFIED_SIZE, _MINIFIED_LINE = 1024, 300


def examine(
    data: bytes, name: str | None, extension: str, keep: bool, question: Question
) -> tuple[bytes, bytes]:
    """The file's `Summary` and its list of `Draft`, both as MessagePack.

    `name` is the language that the file's name implies. With `keep`, it is analysed even if it is
    generated or minified.
    """
    if _is_report(data):
        return msgpack.encode(Summary(left_out=REPORT)), b""
    name = detection.by_content(name, extension, data) if name else detection.by_shebang(data)
    if name is None or is_binary(data):
        return msgpack.encode(Summary(left_out=BINARY if is_binary(data) else UNKNOWN)), b""
    language = catalog.load(name)
    left_out = machine_made(data, language)
    if left_out and not keep:
        return msgpack.encode(Summary(left_out=left_out)), b""
    reach: Reach = "everything" if question.documented else "comments"
    analysis = analyse(data, language, question.protect, reach, question.decoded)
    groups, probe = group(analysis, question.rule), question.probe
    drafts = draft(analysis, groups)
    public = (
        [d for d in analysis.definitions if d.public and d.role != "scope"]
        if question.documented
        else []
    )
    summary = Summary(
        name,
        left_out,
        analysis.doubt,
        _cells(drafts),
        _lines(analysis) if question.lines else Lines(),
        len(public),
        sum(definition.documented for definition in public),
        probe.function(analysis, groups, *probe.arguments) if probe else b"",
    )
    return msgpack.encode(summary), msgpack.encode(drafts)


def _is_report(data: bytes) -> bool:
    """An audit's own output. Being JSON throughout, it can hide no comment."""
    try:
        return bool(_REPORT.match(data) and json.decode(data, type=Raw))
    except (ValueError, DecodeError, RecursionError):
        return False


def machine_made(data: bytes, language: Language) -> str | None:
    """Whether a file is minified, or opens with a generator's banner."""
    if language.minifiable and len(data) > _MINIFIED_SIZE:
        lines = max(data.count(b"\n"), data.count(b"\r")) + 1
        if len(data) > _MINIFIED_LINE * lines:
            return MINIFIED
    head = Source(data[:_HEAD_BYTES]).view
    lowered = head.lower()
    around = (
        lowered[max(0, m.start() - 250) : m.end() + 250] for m in re.finditer(b"generated", lowered)
    )
    if not any(word in window for window in around for word in _BANNER_WORDS):
        return None
    # A generator has the banner too, in a string or further down, so ask what is a comment.
    opening, reached = [], len(head) - len(head.lstrip())
    for comment in analyse(head, language).comments:
        if comment.start != reached and comment.row > _HEAD_LINES:
            break
        opening.append(comment.body)
        reached = comment.next
    return GENERATED if _BANNER.search(" ".join(opening)) else None


def _cells(drafts: list[Draft]) -> tuple[Cell, ...]:
    units = Counter([(d[0], d[2], d[3]) for d in drafts])
    protected = Counter([(d[0], d[2], d[3]) for d in drafts if d[10]])
    return tuple(Cell(*key, count, protected[key]) for key, count in units.items())


def _lines(analysis: Analysis) -> Lines:
    view = analysis.source.view
    padded = b"\n" + view + (b"\n" if view and not view.endswith(b"\n") else b"")
    blank = len(_BLANK_LINE.findall(padded))
    touched: Counter[Kind] = Counter()
    mixed: Counter[Kind] = Counter()
    last = 0
    for comment in analysis.comments:
        kind, row, end_row = comment.marker.kind, comment.row, comment.end_row
        touched[kind] += end_row - max(row - 1, last)
        if comment.placement != "standalone":
            rows = {
                row if comment.code_before else 0,
                end_row if comment.placement == "inline" else 0,
            }
            mixed[kind] += sum(each > last for each in rows)
        if end_row > row + 1:
            blank -= len(_BLANK_LINE.findall(view, comment.start, comment.end))
        last = end_row
    by_kind = tuple((kind, count - mixed[kind], mixed[kind]) for kind, count in touched.items())
    return Lines(padded.count(b"\n") - 1, blank, by_kind)
