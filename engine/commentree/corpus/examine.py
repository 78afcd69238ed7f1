"""The work on one file. It is a pure function, and runs in a worker process."""

from collections import Counter
from typing import Any

from msgspec import msgpack, structs

from commentree.corpus.discovery.exclusions import BINARY, LFS_POINTER, REPORT, UNKNOWN
from commentree.corpus.discovery.generated import is_lfs_pointer, is_report, machine_made
from commentree.corpus.discovery.supporting import INNER_TESTS
from commentree.corpus.lines import count_lines
from commentree.corpus.summary import Cell, InnerTests, Lines, OnDisk, Packed, Question, Summary
from commentree.syntax.analysis import Analysis, analyse
from commentree.syntax.comments.comment import Comment
from commentree.syntax.decoding import is_binary
from commentree.syntax.languages import catalog, detection
from commentree.syntax.languages.language import Detail, Kind, Placement
from commentree.syntax.spans import outermost
from commentree.unit.attachment import Attachment, attachments
from commentree.unit.grouping import draft, group, traits
from commentree.workers.limits import Limits
from commentree.workers.worker import Lost, Task


def examining(
    data: bytes | OnDisk,
    language: str | None,
    extension: str,
    keep: bool,
    question: Question,
    limits: Limits,
) -> Task:
    """The task of answering a question about one file. `files.unpack` reads its result.

    `language` is what the file's name implies. With `keep`, even a generated file is analysed.
    """
    arguments = (data, language, extension, keep, question)
    if isinstance(data, OnDisk):
        return Task(_examine_file, arguments, limits.seconds_for(data.size))
    return Task(examine, arguments, limits.seconds_for(len(data)))


def _examine_file(on_disk: OnDisk, *arguments: Any) -> Packed | Lost:
    try:
        data = on_disk.read()
    except OSError as error:
        return Lost(f"cannot read it: {error.strerror}")
    return examine(data, *arguments)


def examine(
    data: bytes, name: str | None, extension: str, keep: bool, question: Question
) -> Packed:
    if is_report(data):
        return msgpack.encode(Summary(left_out=REPORT)), b""
    name = detection.by_content(name, extension, data) if name else detection.by_shebang(data)
    if name is None or is_binary(data):
        return msgpack.encode(Summary(left_out=BINARY if is_binary(data) else UNKNOWN)), b""
    if is_lfs_pointer(data):
        return msgpack.encode(Summary(left_out=LFS_POINTER)), b""
    language = catalog.load(name)
    left_out = machine_made(data, language)
    if left_out and not keep:
        return msgpack.encode(Summary(left_out=left_out)), b""
    probe = question.probe
    may_have_tests = question.tests and name in INNER_TESTS and b"test" in data.replace(b"\0", b"")
    is_whole = question.interface or may_have_tests or bool(probe and probe.definitions)
    detail: Detail = "everything" if is_whole else "comments"
    symbols = question.depth == "symbols" or is_whole
    analysis = analyse(
        data, language, question.protect, detail, question.decoded,
        symbols=symbols, cross_check=question.cross_check,
    )  # fmt: skip
    groups = group(analysis, question.rule)
    summary = Summary(
        name,
        left_out,
        analysis.doubt,
        _cells(groups),
        count_lines(analysis) if question.lines else Lines(),
        _interface(analysis) if question.interface else b"",
        _inner_tests(analysis, groups) if may_have_tests else None,
        probe.function(analysis, groups, *probe.arguments) if probe else b"",
        b"" if question.code == "none" else _code(analysis, groups, question.code == "text"),
    )
    if question.depth == "counts":
        return msgpack.encode(summary), b""
    return msgpack.encode(summary), msgpack.encode(
        draft(analysis, groups, question.depth == "symbols")
    )


def _interface(analysis: Analysis) -> bytes:
    from commentree.syntax.interface.reading import interface_of

    return msgpack.encode(interface_of(analysis))


def _inner_tests(analysis: Analysis, groups: list[list[Comment]]) -> InnerTests | None:
    from commentree.syntax.interface.marks import marks_of

    source, view = analysis.source, analysis.source.view
    whole_lines = outermost([
        (view.rfind(b"\n", 0, start) + 1, view.find(b"\n", end - 1) + 1 or len(view))
        for start, end in marks_of(analysis).tests
    ])  # fmt: skip
    if not whole_lines:
        return None
    ranges = tuple((source.line_at(start), source.line_at(end - 1)) for start, end in whole_lines)
    text = b"".join(view[start:end] for start, end in whole_lines)
    lines = count_lines(analyse(text, analysis.language, decoded=True, symbols=False))
    tests = InnerTests(ranges, (), lines)
    return structs.replace(tests, cells=_cells([g for g in groups if tests.holds(g[0].start_line)]))


def _code(analysis: Analysis, groups: list[list[Comment]], with_text: bool) -> bytes:
    distinct: dict[Attachment, int] = {}
    indexes = [distinct.setdefault(code, len(distinct)) for code in attachments(analysis, groups)]
    pieces = [code if with_text else structs.replace(code, text="") for code in distinct]
    return msgpack.encode((pieces, indexes))


def _cells(groups: list[list[Comment]]) -> tuple[Cell, ...]:
    cells: dict[tuple[str, Kind, Placement], list[int]] = {}
    for (marker, placement, protected), units in Counter(traits(groups)).items():
        cell = cells.setdefault((marker.language.name, marker.kind, placement), [0, 0])
        cell[0] += units
        cell[1] += units if protected else 0
    return tuple(Cell(*key, *numbers) for key, numbers in cells.items())
