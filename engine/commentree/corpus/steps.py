"""Which files must be read again to get from one revision's scan to another's."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from commentree.config.config_file import FILENAMES
from commentree.corpus.change import Change
from commentree.corpus.paths import beside
from commentree.corpus.revision import Revision

_ATTRIBUTES = ".gitattributes"


def steps(revisions: Sequence[Revision]) -> Iterator[tuple[Revision, set[str]]]:
    """Each revision after the first, with the paths that may scan otherwise than in the last.

    Those are the files that differ, and all that a changed `.gitattributes` or config governs.
    What a sparse checkout keeps off the disk is in no scan of the disk, and so in none of these.
    """
    first = revisions[0]
    absent = set() if first.commit else first.working_files.absent
    blobs, config_paths = dict(first.all_blobs) if first.commit else None, set[str]()
    for last, revision in pairwise(revisions):
        change = Change(revision, last)
        config_paths |= last.config_paths
        paths = set(change.paths)
        governed = tuple(p.removesuffix(_ATTRIBUTES) for p in paths if _is_named(p, _ATTRIBUTES))
        if config_paths and any(p in config_paths or _is_named(p, *FILENAMES) for p in paths):
            governed = ("",)
        if blobs is not None:
            for path in paths:
                if blob := revision.blob(path):
                    blobs[path] = blob
                else:
                    del blobs[path]
        if governed:
            every = revision.all_blobs if blobs is None else blobs
            paths.update(path for path in every if path.startswith(governed))
        if blobs is not None:
            # With these known, git need not list the revision.
            settings = (path for name in (_ATTRIBUTES, *FILENAMES) for path in beside(name, paths))
            needed = (*paths, *settings)
            revision.remember({path: blobs.get(path) for path in needed})
        yield revision, paths - absent


def _is_named(path: str, *names: str) -> bool:
    return path.rpartition("/")[2] in names
