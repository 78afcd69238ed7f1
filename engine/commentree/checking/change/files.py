"""The files of a change, which may end on disk, in the index, in a commit or in unsaved buffers."""

from collections.abc import Mapping

from msgspec import Struct

from commentree.corpus.change import Change
from commentree.corpus.revision import Revision
from commentree.git import staging


class Overlay(Struct, frozen=True, kw_only=True):
    """What stands in for the working tree and for the base. Paths count from the root."""

    staged: bool = False
    buffers: Mapping[str, bytes] = {}
    earlier: Mapping[str, bytes | None] | None = None
    """If given, only these files changed, and from this content. None stands for no file."""

    @property
    def index(self) -> str | None:
        return staging.hook_index() if self.staged else None

    def change(self, tree: Revision, start: str | None) -> Change:
        after = (tree.staged() if self.staged else tree).with_buffers(self.buffers)
        given = self.earlier
        return Change(tree.at(start) if given is None else after.with_buffers(given), after)
