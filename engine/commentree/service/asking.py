"""`check --ask`: has a command of the user's, such as a model, read the list of `drift`.

Nothing here knows of any model. The command gets a prompt, and what it prints is only shown.
"""

import os
import re
from collections.abc import Callable, Sequence

from msgspec import Struct, msgpack, structs
from xxhash import xxh3_128_digest

from commentree.checking.check import CheckReport
from commentree.checking.findings import Finding
from commentree.corpus.cache.store import Cache
from commentree.errors import CommentreeError
from commentree.passes import json_lines
from commentree.phrases import plural
from commentree.service.short_list import with_its_lane
from commentree.workers import command as commands
from commentree.workers import limits

Prompt = Callable[[Sequence[Finding]], str]
"""Words the question about some findings."""

_SECONDS, _LONGEST_REASON, _QUOTED = 300, 500, 200
_VERDICTS = ("false", "holds", "unsure")
_FORM = (
    'It must print {"id": "…", "verdict": "false" | "holds" | "unsure", "reason": "…"} for each.'
)
_AN_ANSWER_STARTS = re.compile(rb'(?=\{\s*"(?:id|verdict|reason)"\s*:)')
_A_LIST_STARTS = re.compile(rb"\[(?=\s*\{\s*\")")
"""Spoilt there, an object around the answers is no JSON, and is passed over as prose is."""


class _Answer(Struct, frozen=True):
    id: str
    verdict: str | bool
    """A model may leave the quotes off `"false"`."""
    reason: str | None = None

    @property
    def word(self) -> str:
        return str(self.verdict).strip().lower()


def keywords(lanes: Sequence[str]) -> dict[str, object]:
    """The arguments of a check whose report is to be asked about, from the lanes given."""
    return {"lanes": with_its_lane(lanes), "shortlist": "long"}


def ask(
    report: CheckReport,
    command: str,
    prompt: Prompt,
    seconds: float | None = None,
    cache: bool = True,
) -> None:
    """Keep, of the report's ranked findings, only those that the command calls false.

    It is asked only about those that it has not answered before. If one is left without a verdict,
    that is an error.
    """
    seconds = limits.amount("ask_timeout", seconds, _SECONDS)
    listed = [finding for finding in report.findings if finding.rank]
    keys = {finding.id: _key(command, prompt([]), finding) for finding in listed}
    with Cache(cache) as store:
        stored = store.get(list(keys.values()))
        known = {
            id_: msgpack.decode(stored[key], type=_Answer)
            for id_, key in keys.items()
            if key in stored
        }
        if unanswered := [finding for finding in listed if finding.id not in known]:
            reply = _reply(command, prompt(unanswered), seconds)
            for answer in _answers(reply, {finding.id for finding in unanswered}):
                known[answer.id] = answer
                store.put(keys[answer.id], msgpack.encode(answer))
            if missing := [finding for finding in unanswered if finding.id not in known]:
                raise _incomplete(missing, reply)
    false = [_confirmed(f, known[f.id]) for f in listed if known[f.id].word == "false"]
    report.asked = len(listed)
    report.findings = [finding for finding in report.findings if not finding.rank] + false
    report.count_findings()


def _key(command: str, question: str, finding: Finding) -> bytes:
    """Stands for all that the command is shown, but for the numbers of the lines."""
    hunks = [
        (hunk.path, [[line.text for line in lines] for lines in parts])
        for hunk in finding.hunks
        for parts in [(hunk.above, hunk.before, hunk.after, hunk.below)]
    ]
    content = (finding.id, finding.quote and finding.quote.lines, hunks)
    return xxh3_128_digest(ascii(("verdict", command, question, content)).encode())


def _reply(command: str, question: str, seconds: float) -> bytes:
    # An agent that is the command must not start another by running `check` itself.
    environment = {name: value for name, value in os.environ.items() if name != "COMMENTREE_ASK"}
    try:
        return commands.output_of(command, question.encode(), seconds, environment)
    except commands.Failed as failure:
        remedy = "Try the command by itself."
        if failure.timed_out:
            remedy = "Give it longer with --ask-timeout or COMMENTREE_ASK_TIMEOUT."
        raise CommentreeError(f"the command for --ask {failure.cause}", remedy) from failure


def _answers(reply: bytes, wanted: set[str]) -> list[_Answer]:
    """The answer for each id that has one verdict. Prose around the answers is passed over."""
    one_a_line = _AN_ANSWER_STARTS.sub(b"\n", _A_LIST_STARTS.sub(b"[-\n", reply))
    found, _ = json_lines.numbered(one_a_line, "the reply", _Answer, _FORM)
    by_id: dict[str, dict[str, _Answer]] = {}
    for _, answer in found:
        if answer.id in wanted and answer.word in _VERDICTS:
            by_id.setdefault(answer.id, {})[answer.word] = answer
    return [answer for given in by_id.values() if len(given) == 1 for answer in given.values()]


def _incomplete(missing: list[Finding], reply: bytes) -> CommentreeError:
    ids = ", ".join(finding.id for finding in missing)
    said = _cut(reply.decode(errors="replace"), _QUOTED)
    return CommentreeError(
        f"the command for --ask gave no clear verdict on {plural(len(missing), 'comment')} ({ids})"
        + (f"; it printed {said!r}" if said else "; it printed nothing"),
        _FORM,
    )


def _cut(text: str, length: int) -> str:
    line = " ".join(text.split())
    return line if len(line) <= length else f"{line[: length - 1]}…"


def _confirmed(finding: Finding, answer: _Answer) -> Finding:
    """A finding like any other, and no longer an entry on a list."""
    reason = _cut(answer.reason or "", _LONGEST_REASON) or "it gave no reason."
    return structs.replace(finding, message=f"The reader finds this false: {reason}", rank=None)
