"""A second opinion on each removal, from a reader who does not see the author's reasons."""

from collections.abc import Iterable, Sequence
from hashlib import sha256
from typing import Any, Literal

import msgspec
from msgspec import Struct

from commentree import files
from commentree.errors import CommentreeError
from commentree.passes import json_lines
from commentree.passes.record import storage
from commentree.passes.state import Pass
from commentree.unit.model import Unit

_FORM = 'Write one object a line: {"id", "digest", "verdict": holds|weakens|loses, "evidence"}.'


class ChallengeQuestion(Struct, frozen=True):
    id: str
    digest: str
    path: str
    text: str
    code: str


class Answer(Struct, frozen=True):
    id: str
    digest: str
    verdict: Literal["holds", "weakens", "loses"]
    evidence: Any = ""


class Opinion(Struct, frozen=True):
    unit: Unit
    answers: list[Answer]
    """The answers with the right digest, oldest first. The last one counts."""
    has_stale: bool

    @property
    def status(self) -> Literal["reviewed", "rejected", "unvalidated"]:
        if not self.answers:
            return "unvalidated"
        return "reviewed" if self.answers[-1].verdict == "holds" else "rejected"


def digests(pass_: Pass) -> dict[str, str]:
    """By unit id, a hash of each removal: the unit, its file's bytes, and its effect."""
    paths = {unit.path for _, unit in pass_.removals}
    contents = {path: sha256(pass_.files[path].data).hexdigest() for path in paths}
    found = {}
    for entry, unit in pass_.removals:
        effect = entry.disposition.effect if entry.disposition else ""
        facts = f"{unit.id} {contents[unit.path]} {unit.start_byte} {unit.end_byte} {effect}"
        found[unit.id] = sha256(facts.encode()).hexdigest()[:32]
    return found


def questions(pass_: Pass) -> list[ChallengeQuestion]:
    code, bound = pass_.code_of(unit.path for _, unit in pass_.removals), digests(pass_)
    return [
        ChallengeQuestion(u.id, bound[u.id], u.path, u.text, code[u.id].text)
        for _, u in pass_.removals
    ]


def read_answers(data: bytes, name: str) -> list[Answer]:
    return json_lines.read(data, name, Answer, _FORM)


def path_of(pass_: Pass) -> str:
    return storage.sibling(pass_.stored, storage.CHALLENGE)


def _further(known: list[Answer], data: bytes | None, path: str) -> list[Answer]:
    answers = read_answers(data or b"", path)
    if answers[: len(known)] == known:
        return answers[len(known) :]
    return [answer for answer in answers if answer not in known]


def stored_answers(pass_: Pass) -> tuple[list[Answer], list[Answer]]:
    """The committed answers, and any further ones on disk. Deleting one withdraws nothing."""
    path, committed = path_of(pass_), list[Answer]()
    for step in pass_.steps:
        if (change := step.changes.get(path)) and change.new:
            committed += _further(committed, pass_.repository.read(change.new.oid), path)
    data = pass_.on_disk.load(path) if pass_.is_live else None
    return committed, _further(committed, data, path)


def opinions(pass_: Pass, answers: Iterable[Answer]) -> list[Opinion]:
    """One opinion for each removal."""
    by_id: dict[str, list[Answer]] = {}
    for answer in answers:
        by_id.setdefault(answer.id, []).append(answer)
    bound, found = digests(pass_), []
    for _, unit in pass_.removals:
        fresh = [answer for answer in by_id.get(unit.id, ()) if answer.digest == bound[unit.id]]
        found.append(Opinion(unit, fresh, len(fresh) < len(by_id.get(unit.id, ()))))
    return found


def store(pass_: Pass, answers: Sequence[Answer]) -> list[Opinion]:
    """Store all the answers or none. Earlier ones stay, so that a changed mind shows."""
    judged = {unit.id for _, unit in pass_.pairing.pairs}
    if unknown := [answer.id for answer in answers if answer.id not in judged]:
        raise CommentreeError(
            f"no unit of this pass has the id {unknown[0]!r}, so nothing was stored",
            "Answer the lines of `commentree challenge export`.",
        )
    verdicts = {(answer.id, answer.digest): answer.verdict for answer in answers}
    if torn := [a.id for a in answers if verdicts[a.id, a.digest] != a.verdict]:
        raise CommentreeError(f"{torn[0]} has two different verdicts", "Give it one answer.")
    full = pass_.workspace.own(path_of(pass_))
    with files.locked(full):
        known = [answer for some in stored_answers(pass_) for answer in some]
        latest = {(answer.id, answer.digest): answer for answer in known}
        known += [answer for answer in answers if latest.get((answer.id, answer.digest)) != answer]
        files.replace(pass_.workspace.own(storage.IGNORE_FILE), storage.IGNORE_TEXT)
        files.replace(full, msgspec.json.Encoder().encode_lines(known))
    return opinions(pass_, known)
