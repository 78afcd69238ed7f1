"""The languages that `.gitattributes` files state with `linguist-language`."""

import os
from collections.abc import Collection, Iterable

from commentree.config.config_file import disk_reader
from commentree.corpus.discovery.trees import ancestors
from commentree.git import Repository, worktree

LANGUAGE = "linguist-language"
_ANY_FILE = "~no such file~.~"
"""Only a pattern such as `*` matches this. It sets a repository's label, and no file's language."""


def files_above(paths: Iterable[str]) -> set[str]:
    """The paths of the attribute files that could speak of these files or folders."""
    folders = {folder for path in paths for folder in ancestors(path)}
    return {f"{folder}/.gitattributes".lstrip("/") for folder in folders}


def texts_on_disk(repository: Repository, files: Iterable[str]) -> list[bytes]:
    """The files' contents, and those of the clone's own, which all its working trees share.

    Like git, this follows no link.
    """
    root = os.path.realpath(repository.root)
    places = {path: os.path.normpath(os.path.join(root, path)) for path in files}
    files = [
        p for p, full in places.items() if os.path.isfile(full) and os.path.realpath(full) == full
    ]
    own = disk_reader(repository.shared_folder)("info/attributes")
    return [text or b"" for text in (*map(disk_reader(repository.root), files), own)]


def stated_languages(
    repository: Repository,
    paths: Collection[str],
    commit: str | None,
    texts: list[bytes] | None = None,
) -> dict[str, str]:
    """The attribute's value by path. With no commit, that in the working tree.

    Asking git is slow, so the attribute files are searched first; `texts` may give their contents.
    """
    if texts is None:
        files = files_above({path.rpartition("/")[0] for path in paths})
        if commit and files:
            blobs = repository.tree(commit, sorted(files))
            texts = [repository.read(blobs[path].oid) for path in files & blobs.keys()]
            texts += texts_on_disk(repository, ())
        else:
            texts = texts_on_disk(repository, files)
    if not any(LANGUAGE.encode() in text for text in texts):
        return {}
    values = worktree.attributes(repository, [LANGUAGE], [_ANY_FILE, *paths], commit)
    ignored = ("set", "unset", values.get((_ANY_FILE, LANGUAGE)))
    return {path: value for (path, _), value in values.items() if value not in ignored}
