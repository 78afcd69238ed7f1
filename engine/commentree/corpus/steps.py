"""Which files must be read again to get from one revision's scan to another's."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from commentree.config.config_file import FILENAMES
from commentree.corpus.paths import beside
from commentree.corpus.revision import Revision
from commentree.git import Blob, changes

_ATTRIBUTES = ".gitattributes"


def steps(revisions: Sequence[Revision]) -> Iterator[tuple[Revision, set[str]]]:
    """Each revision after the first, with the paths that may scan otherwise than in the last.

    Those are the files that differ, and all that a changed `.gitattributes` or config governs.
    What a sparse checkout keeps off the disk is in no scan of the disk, and so in none of these.
    """
    first = revisions[0]
    if not first.commit:
        from commentree.corpus.change import Change

        (base,) = revisions[1:]
        paths = Change(base, first).paths
        if folders := _governed(paths, set()):
            paths |= {path for path in base.all_blobs if path.startswith(folders)}
        yield base, paths - first.working_files.absent
        return
    blobs: dict[str, Blob | None] = dict(first.all_blobs)
    differences = changes.along(first.need_git(), [each.commit or "" for each in revisions])
    config_paths: set[str] = set()
    for (last, revision), differing in zip(pairwise(revisions), differences, strict=True):
        blobs |= differing
        config_paths |= last.config_paths
        paths = set(differing)
        if folders := _governed(paths, config_paths):
            paths |= {path for path, blob in blobs.items() if blob and path.startswith(folders)}
        # With these known, git need not list the revision.
        names = (_ATTRIBUTES, *FILENAMES) if config_paths else (_ATTRIBUTES,)
        settings = (path for name in names for path in beside(name, paths))
        revision.remember({path: blobs.get(path) for path in (*paths, *settings)})
        yield revision, paths


def _governed(changed: set[str], config_paths: set[str]) -> tuple[str, ...]:
    """The folders whose settings changed. Only a bare repository's commits have `config_paths`."""
    if config_paths and any(p in config_paths or _is_named(p, *FILENAMES) for p in changed):
        return ("",)
    return tuple(p.removesuffix(_ATTRIBUTES) for p in changed if _is_named(p, _ATTRIBUTES))


def _is_named(path: str, *names: str) -> bool:
    return path.rpartition("/")[2] in names
