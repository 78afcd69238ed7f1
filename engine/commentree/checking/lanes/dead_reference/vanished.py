"""Which of the names and paths in comments the repository had, and has no more."""

import codecs
import posixpath
from collections.abc import Collection, Iterable, Iterator

from commentree.checking.detector import Notes
from commentree.checking.lanes.dead_reference import dropped
from commentree.checking.lanes.dead_reference.notes import Reference, Vocabulary
from commentree.checking.lanes.dead_reference.past import Gone, PastVersions
from commentree.checking.run import Run
from commentree.checking.words.mentions import searchable, vocabulary
from commentree.corpus.discovery import exclusions
from commentree.corpus.paths import ancestors
from commentree.git import history, partial, worktree
from commentree.unit.model import Unit

References = list[tuple[Unit, Reference]]

_FEW_WORDS = 12
_WIDE = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
"""Git finds no word in UTF-16, but it finds the mark at the start of such a file."""


def open_past(notes: Notes) -> PastVersions | None:
    """The history to search. If there is none, the notes are told why."""
    run = notes.run
    repository = run.after.repository
    if repository is None or run.tip is None:
        notes.cannot("there is no git history to search")
        return None
    if not run.change:
        if partial.promisors(repository):
            notes.cannot("a partial clone lacks the earlier versions of its files")
            return None
        if history.is_shallow(repository):
            notes.complete = False
            notes.gaps.append("the history is shallow; `git fetch --unshallow` completes it")
    return PastVersions(run, repository, run.tip)


def search(notes: Notes, past: PastVersions) -> tuple[References, Gone]:
    """The references to consider, and where those that are dead last lived."""
    if notes.run.change:
        return _by_change(notes, past)
    references = [(unit, each) for unit, each in notes.on_units(Reference) if each.form != "word"]
    return references, _in_history(notes, references, past)


def note_gaps(notes: Notes, past: PastVersions) -> None:
    if past.is_cut:
        notes.gaps.append("the oldest commits were left out; --full-history searches them too")
    if past.lost:
        notes.gaps.append(f"earlier versions of files that could not be read ({past.lost:,})")
    notes.complete &= not past.is_cut


def _spellings(path: str) -> list[str]:
    """The ways to mention a file, or a folder above it."""
    parts = path.split("/")
    tails = ["/".join(parts[start:]) for start in range(len(parts))]
    folders = [folder for tail in tails for folder in ancestors(tail)[1:-1]]
    return [*tails, *(f"{folder}/" for folder in folders), *(f for f in folders if "/" in f)]


def _last_word(mention: str) -> bytes:
    return posixpath.basename(mention.rstrip("/")).encode(errors="surrogateescape")


def _dead_paths(run: Run, past: PastVersions, wanted: Collection[str] | None) -> Gone:
    after, gone = run.after, Gone()
    latest = {version.path: version for version in reversed(past.versions)}
    if run.change:
        latest = {path: v for path, v in latest.items() if not after.exists(path)}
    for path, version in sorted(latest.items()):
        if path not in after.paths() and not exclusions.by_path(path):
            for spelling in _spellings(path):
                if wanted is None or spelling in wanted:
                    gone.setdefault(spelling, [past.place(version)])
    for path in after.paths() if gone else ():
        # A module goes by its path without the extension.
        for spelling in _spellings(path) + _spellings(posixpath.splitext(path)[0]):
            gone.pop(spelling, None)
    if not gone:
        return gone
    built = worktree.ignored(after.need_git(), [places[0].path for places in gone.values()])
    return {m: at for m, at in gone.items() if at[0].path not in built and not after.exists(m)}


def _words(notes: Notes) -> Iterator[bytes]:
    return (each.words for found in notes.files.values() for each in found.of_type(Vocabulary))


def _without(mentions: Iterable[str], vocabularies: Iterable[bytes]) -> set[str]:
    missing = {mention.encode(errors="surrogateescape") for mention in mentions}
    for words in vocabularies:
        if not missing:
            break
        missing.difference_update(words.split())
        if b"$" in words:
            missing.difference_update(words.replace(b"$", b" ").split())
    return {mention.decode(errors="surrogateescape") for mention in missing}


def unused(mentions: Iterable[str], notes: Notes) -> set[str]:
    """The mentions that no noted file's code contains, as none does a path with a folder in it."""
    return _without(mentions, _words(notes))


def _in_history(notes: Notes, references: References, past: PastVersions) -> Gone:
    missing = unused((each.text for _, each in references), notes)
    if not missing:
        return {}
    names = {each.text for _, each in references if each.form == "name"} & missing
    gone = past.recall(
        (sorted(missing), sorted(names)),
        lambda: _dead_paths(notes.run, past, missing - names) | past.places(names),
    )
    gone = _without_variants(notes, gone)
    return {mention: gone[mention] for mention in nowhere(notes, gone)}


def _template_words(run: Run) -> Iterator[bytes]:
    """The words of each template for a source file, such as `config.h.in`."""
    for path in run.after.paths():
        if path.endswith(".in") and run.language_of(path.removesuffix(".in")):
            yield b" ".join(vocabulary(searchable(run.after.read(path) or b"")))


def nowhere(notes: Notes, mentions: Iterable[str]) -> set[str]:
    """The mentions that no code contains, also outside the audited files."""
    missing = unused(mentions, notes)
    missing = missing and _without(missing, _template_words(notes.run))
    return missing and _still_gone(missing, _look_for(notes, missing))


def _without_variants(notes: Notes, gone: Gone) -> Gone:
    """Prose may change a name's capital, or drop underscores or a `_t`, and so hit an old name."""
    variants = {
        name: {name[0].swapcase() + name[1:], f"_{name}", f"__{name}", f"{name}_t"}
        for name, places in gone.items()
        if not any(place.is_recent for place in places)
    }
    missing = nowhere(notes, set().union(*variants.values()))
    return {name: places for name, places in gone.items() if variants.get(name, missing) <= missing}


def _by_change(notes: Notes, past: PastVersions) -> tuple[References, Gone]:
    gone = dropped.places(notes, past) | _dead_paths(notes.run, past, None)
    gone |= past.all_names(notes.earlier())
    gone = {mention: gone[mention] for mention in unused(gone, notes)}
    if not gone:
        return [], {}
    others = _look_for(notes, gone)
    notes.examined += others.examined
    dead = {mention: gone[mention] for mention in _still_gone(gone, others)}
    return notes.on_units(Reference) + others.on_units(Reference), dead


def _look_for(notes: Notes, gone: Iterable[str]) -> Notes:
    """The lane's notes on the other files that contain one of the vanished words."""
    run, words = notes.run, {_last_word(mention) for mention in gone}
    if len(words) <= _FEW_WORDS:
        return notes.elsewhere(run.after.holding([*words, *_WIDE]))
    # Git's search slows down with each word.
    others = run.after.paths().difference(notes.files)
    sources = (
        path for path in others if run.language_of(path) or "." not in posixpath.basename(path)
    )
    return notes.elsewhere(path for path in sources if _may_hold(run, path, words))


def _may_hold(run: Run, path: str, words: set[bytes]) -> bool:
    if (data := run.after.read(path, run.options.limits)) is None:
        return True
    found = vocabulary(searchable(data))
    return not words.isdisjoint(found) or any(word + b"." in found for word in words)


def _still_gone(gone: Iterable[str], others: Notes) -> set[str]:
    """A name also lives on as that of a file or a folder."""
    paths = others.run.after.paths()
    return unused(gone, others) - {part.partition(".")[0] for p in paths for part in p.split("/")}
