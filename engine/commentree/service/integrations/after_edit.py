"""Checks one edit of a coding agent, and remembers what its conversation was told."""

import os
from collections.abc import Mapping, Sequence
from contextlib import closing
from typing import Literal

from xxhash import xxh3_128_digest

from commentree.checking.change.comparison import WORTHLESS
from commentree.checking.lanes import load
from commentree.corpus.cache.store import Cache
from commentree.corpus.paths import relative
from commentree.git import Repository, worktree
from commentree.service.check import Finding, check
from commentree.syntax.languages import catalog
from commentree.syntax.languages.detection import by_name

Earlier = Mapping[str, bytes | Literal["committed"] | None]


def check_edit(
    earlier: Earlier, conversation: str | None = None, lanes: Sequence[str] = (), folder: str = "."
) -> list[tuple[str, Finding]]:
    """Each finding that is new to the conversation, after the root of its repository.

    `earlier` has what each edited file held: None for no file, `committed` for HEAD's version.
    A file that git ignores, or that is in no repository, has no findings.
    """
    by_root: dict[str, dict[str, bytes | Literal["committed"] | None]] = {}
    for path, content in earlier.items():
        full = os.path.realpath(os.path.join(folder, path))
        if (repository := Repository.containing(full)) and not repository.bare:
            by_root.setdefault(repository.root, {})[relative(full, repository.root)] = content
    _load_early([path for files in by_root.values() for path in files])
    found = [
        (root, finding)
        for root, files in by_root.items()
        for finding in _findings(root, files, lanes, folder)
    ]
    return _untold(found, conversation) if conversation and found else found


def _load_early(paths: list[str]) -> None:
    """An edited file always needs a worker, and what is loaded before the fork is loaded once."""
    languages = {name for path in paths if (name := by_name(os.path.basename(path)))}
    for name in languages:
        catalog.load(name)
    for name in (*WORTHLESS, "dead-reference") if languages else ():
        load(name)


def _committed(repository: Repository, path: str) -> bytes | None:
    head = repository.resolve("HEAD")
    return repository.read_path(head, path) if head else None


def _findings(root: str, files: Earlier, lanes: Sequence[str], folder: str) -> list[Finding]:
    here = Repository.containing(folder)
    with closing(Repository(root)) as repository:
        contents = {
            os.path.join(root, path): _committed(repository, path) if isinstance(old, str) else old
            for path, old in files.items()
        }
        start = folder if here and here.root == root else root
        report = check((), start, lanes=lanes, earlier=contents, ask_guard=False, jobs=1)
        ignored = worktree.ignored(repository, sorted({f.sites[0].path for f in report.findings}))
        if ignored and (head := repository.resolve("HEAD")):
            ignored -= repository.tree(head, sorted(ignored)).keys()
    return [finding for finding in report.findings if finding.sites[0].path not in ignored]


def _untold(found: list[tuple[str, Finding]], conversation: str) -> list[tuple[str, Finding]]:
    """Nor is the loss of a comment that the agent was told about, which would start a loop."""

    def key(root: str, *what: str | None) -> bytes:
        return xxh3_128_digest(ascii(("told", conversation, root, *what)).encode())

    untold = []
    with Cache() as cache:
        for root, finding in found:
            site = finding.sites[0]
            comment = key(root, site.path, site.fingerprint or site.unit)
            own = key(root, finding.id)
            is_loss = finding.check == "lost-comment" and finding.tier != "derived"
            if not cache.get([own, comment] if is_loss else [own]):
                untold.append((root, finding))
                cache.put(own, b"")
                if not is_loss:
                    cache.put(comment, b"")
    return untold
