"""Runs lanes on one file in a worker, and reads back what they marked."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import TYPE_CHECKING, Any

from msgspec import msgpack

from commentree import checking
from commentree.checking import lanes
from commentree.checking.detector import Lane, LaneResult, Survey
from commentree.corpus.files import File
from commentree.corpus.options import Options
from commentree.corpus.summary import Probe
from commentree.workers.digests import digest_of

if TYPE_CHECKING:
    from commentree.checking.parsed import ParsedFile, ParsedUnit
    from commentree.syntax.analysis import Analysis
    from commentree.syntax.comments.comment import Comment


_RESULTS = msgpack.Decoder(dict[str, LaneResult])


@cache
def audit_digest() -> bytes:
    return digest_of(checking.__path__)


def probe(function: Callable[..., bytes], *arguments: Any) -> Probe:
    asked = msgpack.encode((function.__module__, function.__name__, arguments))
    return Probe(function, arguments, audit_digest() + asked)


def for_lanes(names: Sequence[str], options: Options) -> Probe:
    wanted = Options(
        languages=options.languages, kinds=options.kinds, placements=options.placements
    )
    return probe(_run_lanes, sorted(names), wanted)


def lane_results(outcome: File) -> dict[str, LaneResult]:
    return _RESULTS.decode(outcome.summary.probed) if outcome.summary.probed else {}


def survey_of(results: Iterable[File], like: Survey) -> Survey:
    """What the lane of a survey marked in other files."""
    survey, name = Survey(like.lane, like.inspector), like.lane.name
    for result in results:
        if found := lane_results(result).get(name):
            units = result.units if found.marks else []
            survey.add(result.path, found, units)
    return survey


def run_again(survey: Survey, entries: Sequence[File]) -> list[File]:
    """Run the lane of a survey on other files, or on other versions of its own."""
    return survey.inspector.look(entries, for_lanes([survey.lane.name], survey.options))


def _run_lanes(
    analysis: "Analysis", groups: "list[list[Comment]]", names: list[str], wanted: Options
) -> bytes:
    from commentree.checking.parsed import ParsedFile

    subject = ParsedFile(analysis, groups)
    passages = subject.passages
    if wanted.filters_units:
        passages = [
            p
            for p in passages
            if wanted.wants(p.language.name, p.first.marker.kind, p.first.placement)
        ]
    return msgpack.encode({name: _run_lane(lanes.load(name), subject, passages) for name in names})


def _run_lane(lane: Lane, subject: "ParsedFile", passages: "list[ParsedUnit]") -> LaneResult:
    unknown = {language for language in {p.language for p in passages} if not lane.knows(language)}
    known = [p for p in passages if p.language not in unknown] if unknown else passages
    return LaneResult(
        list(lane.examine(subject, known)) if known else [],
        len(known),
        Counter(p.language.name for p in passages if p.language in unknown) if unknown else {},
        lane.index(subject) if lane.index else b"",
    )
