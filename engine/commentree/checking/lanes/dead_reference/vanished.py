"""Which of the names and paths in comments the repository had, and has no more."""

import codecs
import posixpath
from collections.abc import Collection, Iterable, Iterator

from msgspec.structs import replace

from commentree.checking import examining
from commentree.checking.detector import Mark, Survey
from commentree.checking.lanes.dead_reference.past import Gone, PastVersions
from commentree.checking.words.mentions import searchable, vocabulary
from commentree.corpus.discovery import exclusions
from commentree.corpus.files import File
from commentree.corpus.paths import ancestors
from commentree.git import history, partial, worktree
from commentree.unit.model import Unit

Marked = list[tuple[Unit, Mark]]

_FEW_WORDS = 12
_WIDE = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
"""Git finds no word in UTF-16, but it finds the mark at the start of such a file."""


def open_past(survey: Survey) -> PastVersions | None:
    """The history to search. If there is none, the survey is told why."""
    repository, tip = survey.tree.repository, survey.inspector.tip
    if repository is None or tip is None:
        survey.cannot("there is no git history to search")
        return None
    if not survey.inspector.base:
        if partial.promisors(repository):
            survey.cannot("a partial clone lacks the earlier versions of its files")
            return None
        if history.is_shallow(repository):
            survey.complete = False
            survey.gaps.append("the history is shallow; `git fetch --unshallow` completes it")
    return PastVersions(survey.inspector, repository, tip)


def search(survey: Survey, past: PastVersions) -> tuple[Marked, Gone]:
    """The mentions to consider, and where those that are dead last lived."""
    if survey.inspector.base:
        return _by_change(survey, past)
    marked = [each for each in survey.marked if each[1].message in ("name", "path")]
    return marked, _in_history(survey, marked, past)


def note_gaps(survey: Survey, past: PastVersions) -> None:
    if past.is_cut:
        survey.gaps.append("the oldest commits were left out; --full-history searches them too")
    if past.lost:
        survey.gaps.append(f"earlier versions of files that could not be read ({past.lost:,})")
    survey.complete &= not past.is_cut


def _spellings(path: str) -> list[str]:
    """The ways to mention a file, or a folder above it."""
    parts = path.split("/")
    tails = ["/".join(parts[start:]) for start in range(len(parts))]
    folders = [folder for tail in tails for folder in ancestors(tail)[1:-1]]
    return [*tails, *(f"{folder}/" for folder in folders), *(f for f in folders if "/" in f)]


def _last_word(mention: str) -> bytes:
    return posixpath.basename(mention.rstrip("/")).encode(errors="surrogateescape")


def _dead_paths(survey: Survey, past: PastVersions, wanted: Collection[str] | None) -> Gone:
    inspector, gone = survey.inspector, Gone()
    latest = {version.path: version for version in reversed(past.versions)}
    if inspector.base:
        latest = {path: v for path, v in latest.items() if not inspector.exists(path)}
    for path, version in sorted(latest.items()):
        if path not in inspector.paths and not exclusions.by_path(path):
            for spelling in _spellings(path):
                if wanted is None or spelling in wanted:
                    gone.setdefault(spelling, [past.place(version)])
    for path in inspector.paths if gone else ():
        # A module goes by its path without the extension.
        for spelling in _spellings(path) + _spellings(posixpath.splitext(path)[0]):
            gone.pop(spelling, None)
    if not gone:
        return gone
    repository = survey.tree.need_git("dead-reference")
    built = worktree.ignored(repository, [h[0].path for h in gone.values()])
    return {m: h for m, h in gone.items() if h[0].path not in built and not inspector.exists(m)}


def unused(mentions: Iterable[str], indexes: Iterable[bytes]) -> set[str]:
    """The mentions that no code contains, which include every path with a folder in it."""
    missing = {mention.encode(errors="surrogateescape") for mention in mentions}
    for index in indexes:
        if missing:
            missing.difference_update(index.split())
    return {mention.decode(errors="surrogateescape") for mention in missing}


def _in_history(survey: Survey, marked: Marked, past: PastVersions) -> Gone:
    missing = unused((mark.claim for _, mark in marked), survey.indexes.values())
    if not missing:
        return {}
    names = {mark.claim for _, mark in marked if mark.message == "name"} & missing
    gone = past.recall(
        (sorted(missing), sorted(names)),
        lambda: _dead_paths(survey, past, missing - names) | past.places(names),
    )
    gone = _without_variants(survey, gone)
    return {mention: gone[mention] for mention in nowhere(survey, gone)}


def _template_words(survey: Survey) -> Iterator[bytes]:
    """The words of each template for a source file, such as `config.h.in`."""
    for entry in survey.inspector.everything:
        if entry.path.endswith(".in") and (
            language := survey.inspector.language_of(entry.path[:-3])
        ):
            text = _content(survey, replace(entry, implied=language, left_out=None))
            yield b" ".join(vocabulary(text or b""))


def nowhere(survey: Survey, mentions: Iterable[str]) -> set[str]:
    """The mentions that no code contains, also outside the audited files."""
    missing = unused(mentions, survey.indexes.values())
    if missing:
        missing = unused(missing, _template_words(survey))
    return _still_gone(survey, missing, _look_for(survey, missing)) if missing else missing


def _without_variants(survey: Survey, gone: Gone) -> Gone:
    """Prose may change a name's capital, or drop underscores or a `_t`, and so hit an old name."""
    variants = {
        name: {name[0].swapcase() + name[1:], f"_{name}", f"__{name}", f"{name}_t"}
        for name, places in gone.items()
        if not any(place.is_recent for place in places)
    }
    missing = nowhere(survey, set().union(*variants.values()))
    return {name: places for name, places in gone.items() if variants.get(name, missing) <= missing}


def _by_change(survey: Survey, past: PastVersions) -> tuple[Marked, Gone]:
    inspector = survey.inspector
    gone = _dead_paths(survey, past, None) | past.all_names()
    gone = {mention: gone[mention] for mention in unused(gone, survey.indexes.values())}
    if not gone:
        return [], {}
    outcomes = _look_for(survey, gone)
    reach = {entry.path: entry for entry in inspector.in_reach({o.path for o in outcomes})}
    kept = [
        outcome
        for outcome in outcomes
        if (entry := reach.get(outcome.path)) and (entry.keep or not outcome.summary.left_out)
    ]
    others = examining.survey_of(kept, survey)
    survey.examined += others.examined
    dead = {mention: gone[mention] for mention in _still_gone(survey, gone, outcomes)}
    return survey.marked + others.marked, dead


def _look_for(survey: Survey, gone: Iterable[str]) -> list[File]:
    """Run the lane on those files outside the audit that contain one of the vanished words."""
    inspector, words = survey.inspector, {_last_word(mention) for mention in gone}
    # Git's search slows down with each word.
    some = inspector.holding([*words, *_WIDE]) if len(words) <= _FEW_WORDS else inspector.everything
    entries = [entry for entry in some if entry.path not in survey.indexes]
    holders = [entry for entry in entries if _holds(survey, entry, words)]
    outcomes = examining.run_again(survey, holders)
    if skipped := sum(bool(outcome.skipped) for outcome in outcomes):
        survey.gaps.append(f"other files that have a removed name, but were skipped ({skipped:,})")
    return outcomes


def _content(survey: Survey, entry: File) -> bytes | None:
    """The file's searchable bytes, or None if it cannot be read."""
    data = b"" if entry.left_out else survey.inspector.content(entry)
    return data and searchable(data)


def _holds(survey: Survey, entry: File, words: set[bytes]) -> bool:
    if (data := _content(survey, entry)) is None:
        return True
    if len(words) <= _FEW_WORDS:
        return any(word in data for word in words)
    found = vocabulary(data)
    return not words.isdisjoint(found) or any(word + b"." in found for word in words)


def _still_gone(survey: Survey, gone: Iterable[str], outcomes: list[File]) -> set[str]:
    """A name also lives on as that of a file or a folder."""
    indexes = [
        result.index for outcome in outcomes for result in examining.lane_results(outcome).values()
    ]
    stems = {part.partition(".")[0] for path in survey.inspector.paths for part in path.split("/")}
    return unused(gone, indexes) - stems
