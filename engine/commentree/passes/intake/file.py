"""The intake as a file: where it is, and edits that keep every other byte."""

import os
import re
from bisect import bisect_left
from collections.abc import Iterator
from contextlib import contextmanager

from commentree import files
from commentree.config import confinement
from commentree.config.governing import Config
from commentree.corpus.workspace import Workspace
from commentree.errors import CommentreeError
from commentree.git import history, worktree
from commentree.passes.intake import escalation
from commentree.passes.intake.escalation import Escalation
from commentree.syntax.decoding import Source

DEFAULT_PATH = "~/.claude/escalations.md"
_CLONES_OWN = "clone-escalations.md"

_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")
_NEWLINE = re.compile(r"\r\n?|\n")


def path_for(workspace: Workspace, config: Config, given: str | None = None) -> str:
    """The intake's full path. A relative `given` counts from the workspace's folder."""
    folder = workspace.folder if given else config.folder_of("intake_path")
    if not (named := given or config.values.intake_path):
        return _default(workspace)
    path = os.path.normpath(os.path.join(workspace.root, folder, os.path.expanduser(named)))
    if (
        confinement.is_confined()
        and not confinement.encloses(workspace.root, path)
        and path != _of_clone(workspace)
    ):
        raise CommentreeError(
            f"a pass needs the intake, and {path} is outside the repository",
            "Set intake_path to a file inside it, and commit that.",
        )
    return path


def _at_home() -> str:
    return os.path.normpath(os.path.expanduser(DEFAULT_PATH))


def _of_clone(workspace: Workspace) -> str:
    """The intake that a server uses by default. Its folder is its own, for the lock's sake."""
    folder = workspace.repository.shared_folder
    return os.path.normpath(os.path.join(folder, "commentree", "intake", _CLONES_OWN))


def _default(workspace: Workspace) -> str:
    own, home = _of_clone(workspace), _at_home()
    if confinement.is_confined():
        return own
    if not os.path.exists(own):
        return home
    if _entries_for(workspace, home):
        raise CommentreeError(
            f"both {home} and {own} hold escalations of this repository",
            "Move the second's lines into the first and delete it, or run `commentree init`.",
        )
    return own


def _entries_for(workspace: Workspace, path: str) -> list[Escalation]:
    """An intake's entries that name this repository, or name none and a file that is here."""
    entries = load(path).entries
    roots = history.roots(workspace.repository) if entries else []
    return [
        entry
        for entry in entries
        if (
            any(root.startswith(entry.get("repo")) for root in roots)
            if roots and entry.get("repo")
            else os.path.lexists(workspace.full(entry.path))
        )
    ]


def default_entries(workspace: Workspace) -> dict[str, list[Escalation]]:
    """This repository's entries in each default intake that exists."""
    paths = filter(os.path.exists, (_at_home(), _of_clone(workspace)))
    return {path: _entries_for(workspace, path) for path in paths}


class Intake:
    """An intake's content, in memory. `data` is None where there is no file."""

    def __init__(self, path: str, data: bytes | None) -> None:
        self.path, self.exists = path, data is not None
        self._encoding = Source(data or b"").encoding
        self._errors = "surrogateescape" if self._encoding == "utf-8" else "surrogatepass"
        try:
            self._lines: list[str] = _LINE.findall(
                (data or b"").decode(self._encoding, self._errors)
            )
        except UnicodeError as error:
            raise CommentreeError(
                f"{path} is damaged {self._encoding}", "Save it again as UTF-8."
            ) from error
        self.entries: list[Escalation] = []
        self.warnings: list[str] = []
        if confinement.is_confined() and path.endswith(_CLONES_OWN) and os.path.exists(_at_home()):
            self.warnings.append(
                f"a server does not open {DEFAULT_PATH}, so no ruling there is heeded. Tell the "
                "user: `commentree gate` in a shell checks them, and `commentree init` copies "
                "them into the repository"
            )
        for number, line in enumerate(self._lines, 1):
            if entry := self._read(number):
                self.entries.append(entry)
            elif escalation.resembles_entry(line.replace("\0", "")):
                self.warnings.append(
                    f"{path}:{number} looks like an entry but is not read as one; "
                    "write it on one line, as - DATE `path:line` \N{EM DASH} text [kind=… state=…]"
                )

    def _read(self, number: int) -> Escalation | None:
        line = self._lines[number - 1].lstrip("\ufeff")
        if "=" not in line:
            return None
        # The mark keeps one line from being taken for another encoding than the file's.
        marked = line.encode("utf-8-sig", self._errors)
        return escalation.read(number, Source(marked).view.decode())

    @property
    def data(self) -> bytes:
        return "".join(self._lines).encode(self._encoding, self._errors)

    def append(self, line: str) -> Escalation:
        first = _NEWLINE.search(self._lines[0]) if self._lines else None
        newline = first[0] if first else "\n"
        if self._lines and not self._lines[-1].endswith(("\n", "\r")):
            self._lines[-1] += newline
        self._lines.append(line + newline)
        entry = self._read(len(self._lines))
        assert entry
        self.entries.append(entry)
        return entry

    def amend(self, entry: Escalation, **changes: str) -> Escalation:
        """Set fields of an entry; an empty value drops one."""
        self._lines[entry.number - 1] = escalation.amend(self._lines[entry.number - 1], changes)
        amended = self._read(entry.number)
        assert amended
        self.entries[bisect_left(self.entries, entry.number, key=lambda e: e.number)] = amended
        return amended


def load(path: str) -> Intake:
    if not os.path.exists(path):
        return Intake(path, worktree.read_absent(path))
    if not os.path.isfile(path):
        raise CommentreeError(f"the intake {path} is no file", "Name a Markdown file.")
    try:
        with open(path, "rb") as file:
            return Intake(path, file.read())
    except OSError as error:
        raise CommentreeError(
            f"cannot read the intake {path}: {error.strerror}", "Check its permissions."
        ) from error


@contextmanager
def editing(path: str) -> Iterator[Intake]:
    """The intake under its lock. It is written at the end, if it changed and nothing was raised."""
    with files.locked(path):
        intake = load(path)
        before = intake.data
        yield intake
        if intake.data != before:
            files.replace(path, intake.data)
