"""Checks that the entries and the units of the scope match one to one."""

from collections.abc import Iterator

from commentree.corpus.discovery import exclusions
from commentree.corpus.discovery.exclusions import MISSING
from commentree.corpus.files import takes_entry
from commentree.passes.gates.verdict import GateFinding, advise, fail, gate, missing, note, ok
from commentree.passes.record import Entry
from commentree.passes.record.scope import write_range
from commentree.passes.state import Pass
from commentree.phrases import plural
from commentree.unit.model import Unit

_AS_LISTED = "Give each unit one entry, with the lines that `commentree target-set` prints."


@gate("coverage-check")
def check(pass_: Pass) -> Iterator[GateFinding]:
    record, pairing = pass_.record, pass_.pairing
    if record.rule_digest not in ("", pass_.rule.digest):
        yield fail(
            f"the rule {pass_.rule.name} has changed: rule_digest is {record.rule_digest}, "
            f"but the rule's digest is {pass_.rule.digest}",
            "Start the pass again under the rule as it is committed.",
        )
    yield from scope_files(pass_)
    for entry, _ in pairing.repeats:
        message = f"duplicate entry for the unit at {entry.where}"
        yield fail(message, "Keep one of them.", entry.file, entry.start)
    for entry in pairing.strays:
        yield from _stray(pass_, entry)
    yield from (_unjudged(pass_, unit) for unit in pairing.unjudged)
    for file in pass_.files.values():
        if file.doubt:
            yield note(f"degraded, so nothing in it may be removed: {file.doubt}", file.path)
    for unit in pass_.protected_since:
        message = "this removal is protected by a config that the release of this pass did not read"
        yield advise(message, "Keep the comment, or put it back.", unit.path, unit.start_line)
    for path, file in pass_.relabelled.items():
        now = f"is now read as {file.language}" if file.language else "is now in no known language"
        message = f"this file was judged as {record.languages[path]}, and {now}"
        yield missing(message, "Judge it again in a later pass.", path)
    yield ok(
        f"{plural(len(pairing.pairs), 'unit')} in {plural(len(pass_.files), 'file')}, "
        "each with one entry"
    )


def scope_files(pass_: Pass) -> Iterator[GateFinding]:
    for file in pass_.files.values():
        if file.unread == exclusions.UNKNOWN and pass_.author.read_without_grammar(file.path):
            message = "there is no grammar for this scope file, so it must stay as it is"
            yield advise(message, "Leave it unchanged.", file.path)
        elif file.unread:
            why = "missing at the baseline" if file.unread == MISSING else file.unread
            yield fail(
                f"this scope file cannot be judged: {why}", "Take it out of the scope.", file.path
            )


def _lines(unit: Unit) -> str:
    return write_range(unit.start_line, unit.end_line)


def _unjudged(pass_: Pass, unit: Unit) -> GateFinding:
    place, name = (unit.path, unit.start_line), f"{unit.path}:{_lines(unit)}"
    swallowed = any(_meet(e, unit) and _is_misread(pass_, e) for e in pass_.pairing.strays)
    if swallowed or not pass_.author.saw(unit):
        message = f"{pass_.author.name} could not see the unit at {name}, so it must stay as it is"
        return advise(message, "Judge it in a later pass.", *place)
    return fail(f"the unit at {name} has no entry", _AS_LISTED, *place)


def _stray(pass_: Pass, entry: Entry) -> Iterator[GateFinding]:
    place, subject = (entry.file, entry.start), f"the entry {entry.where}"
    if (file := pass_.files.get(entry.file)) is None:
        yield fail(f"{subject} is outside the scope", "Drop it, or widen the scope.", *place)
        return
    if file.unread:
        return
    met = [unit for unit in file.units if _meet(entry, unit)]
    same = [unit for unit in met if (unit.start_line, unit.end_line) == (entry.start, entry.end)]
    if same:
        yield fail(f"{subject} {_mismatch(pass_, entry, same[0])}", "Drop or correct it.", *place)
    elif _is_misread(pass_, entry):
        yield note(f"{subject} covers what is no comment unit, and removes nothing", *place)
    elif met:
        units = ", ".join(map(_lines, met))
        yield fail(f"the range of {subject} matches no unit: it meets {units}", _AS_LISTED, *place)
    else:
        yield fail(f"{subject} matches no unit: no comment counts there", "Drop it.", *place)


def _mismatch(pass_: Pass, entry: Entry, unit: Unit) -> str:
    if not takes_entry(unit, pass_.rule):
        return f"is for a protected unit ({unit.protected}), which takes none"
    if entry.id not in ("", unit.id):
        return f"has the id {entry.id}, but the unit there has {unit.id}"
    if entry.fingerprint not in ("", unit.fingerprint):
        return f"has the fingerprint {entry.fingerprint}, but the unit has {unit.fingerprint}"
    return "is outside the lines of the scope"


def _is_misread(pass_: Pass, entry: Entry) -> bool:
    file = pass_.files.get(entry.file)
    return bool(file and pass_.author.misread(entry, file))


def _meet(entry: Entry, unit: Unit) -> bool:
    return entry.file == unit.path and unit.start_line <= entry.end and entry.start <= unit.end_line
