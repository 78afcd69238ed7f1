"""Where a record is kept, in a file or in a commit's message, and what is kept beside it."""

import os
import re
import textwrap
from collections.abc import Iterable
from typing import NamedTuple

from msgspec import Struct

from commentree.corpus.workspace import FOLDER, TARGETS_SUFFIX, Workspace
from commentree.git import Repository, changes, history, partial
from commentree.git.history import Commit
from commentree.passes.record.model import CLOSER, OPENER, Record
from commentree.passes.record.reading import parse
from commentree.passes.record.writing import render
from commentree.syntax.decoding import Source

RECORD, TARGETS, CHALLENGE = ".record", TARGETS_SUFFIX, ".challenge"
WAITING = ".waiting"
"""Ends the name of what `split` set aside, which has a record's form."""
IGNORE_FILE, IGNORE_TEXT = f"{FOLDER}/.ignore", b"*\n"
ATTRIBUTES_FILE = f"{FOLDER}/.gitattributes"
ATTRIBUTES_TEXT = "".join(
    f"*{suffix} linguist-generated\n" for suffix in (RECORD, TARGETS, CHALLENGE, WAITING)
).encode()
"""These attributes make a pull request fold a pass's own files away, and no others."""
RESUME = "If the pass was rebased, `commentree start --resume` re-anchors it."

_SEARCHED_COMMITS = 1000
_BASELINE = re.compile(rb"(?im)^[ \t]*baseline_sha[ \t]*:[ \t]*(\S*)")
_EMBEDDED = re.compile(rf"^[ \t]*{OPENER}[ \t]*\r?\n(.*?)^[ \t]*{CLOSER}[ \t]*\r?$", re.M | re.S)
_CARRIED_TARGETS = re.compile(r"(?ms)^@@targets\r?\n(.*?)^@@end\r?$")


class Stored(Struct, frozen=True):
    """A record's text, which may be malformed, and where it was found."""

    data: bytes
    name: str
    """What a message calls the record."""
    path: str | None = None
    """The path from the root, for a file inside the repository."""
    carrier: Commit | None = None
    """The commit whose message holds it."""

    @property
    def baseline_sha(self) -> str:
        """The baseline, read without the cost of parsing every entry."""
        match = _BASELINE.search(Source(self.data).view)
        return match[1].decode() if match else ""

    def starts_at(self, commit: str) -> bool:
        baseline = self.baseline_sha.lower()
        return len(baseline) >= 4 and commit.startswith(baseline)

    def parse(self) -> Record:
        return parse(self.data, self.name)


class Found(NamedTuple):
    anchored: list[Stored]
    """The records whose baseline is an ancestor, nearest first."""
    rebased: list[Stored]
    """Those whose baseline is not, as after a rebase or a squash."""

    @property
    def all(self) -> list[Stored]:
        return self.anchored + self.rebased


def path_for(baseline: str, suffix: str = RECORD) -> str:
    """Where a pass stores a file, from the root."""
    return f"{FOLDER}/{history.short(baseline)}{suffix}"


def sibling(stored: Stored, suffix: str) -> str:
    """Where the rest of a record's pass is stored, however short the id in its name."""
    if stored.path and stored.path.startswith(f"{FOLDER}/") and stored.path.endswith(RECORD):
        return stored.path.removesuffix(RECORD) + suffix
    return path_for(stored.baseline_sha.lower(), suffix)


def from_file(workspace: Workspace, file: str) -> Stored:
    """A file that a user named, from the current folder or else from the root."""
    full = workspace.locate(file)
    with open(full, "rb") as opened:
        return Stored(opened.read(), workspace.inside(full) or file, workspace.inside(full))


def on_disk(workspace: Workspace, suffix: str) -> list[str]:
    """The paths of all passes' files of one kind."""
    folder = workspace.full(FOLDER)
    names = sorted(os.listdir(folder)) if os.path.isdir(folder) else []
    return [f"{FOLDER}/{name}" for name in names if name.endswith(suffix)]


def in_files(workspace: Workspace, commit: str | None) -> list[Stored]:
    """The records in the folder, at a commit or on disk."""
    repository = workspace.repository
    if commit:
        blobs = {p: b for p, b in repository.tree(commit, [FOLDER]).items() if p.endswith(RECORD)}
        texts = {p: repository.read(b.oid) for p, b in partial.sized(repository, blobs).items()}
    else:
        texts = {path: changes.read_disk(repository, path) for path in on_disk(workspace, RECORD)}
    return [Stored(data, path, path) for path, data in texts.items()]


def all_in_message(message: str) -> list[bytes]:
    """The text of each record in a commit's message. After a squash there may be several."""
    return [text.encode(errors="surrogateescape") for text in _EMBEDDED.findall(message)]


def in_messages(commits: Iterable[Commit]) -> list[Stored]:
    """The first record in the message of each commit that has one."""
    return [
        Stored(data, f"the message of {history.short(commit.oid)}", carrier=commit)
        for commit in commits
        for data in all_in_message(commit.message)[:1]
    ]


def message_body(record: Record, targets: bytes | None) -> bytes:
    """A record and its target set for a commit's message. Indenting keeps git off `#` lines."""
    body = b"%s\n%s%s\n" % (OPENER.encode(), render(record), CLOSER.encode())
    if targets is None:
        return body
    return body + b"\n@@targets\n%s@@end\n" % b"".join(b" %s\n" % x for x in targets.splitlines())


def targets_in_message(commit: Commit) -> bytes | None:
    match = _CARRIED_TARGETS.search(commit.message)
    return textwrap.dedent(match[1]).encode() if match else None


def carried_targets(workspace: Workspace, stored: Stored) -> dict[str, bytes]:
    """By path, the target set that must leave a commit's message along with its record."""
    path = sibling(stored, TARGETS)
    data = stored.carrier and targets_in_message(stored.carrier)
    return {path: data} if data and not os.path.lexists(workspace.own(path)) else {}


def find_all(workspace: Workspace, head: str | None = None) -> Found:
    """The records of a commit, in its files and in recent messages.

    With no `head`, those on disk and in HEAD's recent messages. Of one baseline, a file comes
    before a message, and a later message before an earlier one.
    """
    repository, tip = workspace.repository, head or workspace.head()
    recent = history.recent(repository, tip, _SEARCHED_COMMITS)
    found = [(s, s.baseline_sha) for s in in_files(workspace, head) + in_messages(recent)]
    oids = history.by_ids(repository, (sha for _, sha in found))
    order = history.nearest_first(repository, set(oids.values()), tip)
    anchored, rebased = {oid: list[Stored]() for oid in order}, list[Stored]()
    for stored, sha in found:
        anchored.get(oids.get(sha, ""), rebased).append(stored)
    return Found([stored for each in anchored.values() for stored in each], rebased)


def how_to_anchor(repository: Repository) -> str:
    """The remedy for a baseline that is not in HEAD's history."""
    if history.is_shallow(repository):
        return "This clone is shallow: run `git fetch --unshallow`."
    return RESUME
