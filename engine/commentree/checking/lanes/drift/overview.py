"""A change as a whole: its edits, and the names by which comments elsewhere may speak of them."""

import posixpath
import re
from collections.abc import Collection, Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

from commentree.checking.lanes.drift.edits import ChangedFile, Edit, edits_of
from commentree.checking.lanes.drift.layout import Layout
from commentree.checking.lanes.drift.words import file_names, is_compound, is_rare_word, names

_MOST_SOUGHT, _MOST_HOLDERS, _EDITED_IS_WORTH = 60, 30, 0.25
_LARGEST_SMALL_EDIT, _MOST_EDITS_OF_A_WORD, _LONGEST_LINE = 40, 20, 1000
_PROSE = re.compile(r"""^\s*(?:\*\s|--|;|%|["']{3}|:\w)|(?:^|\s)(?:#\W|//|/\*)|(?: [a-z]+){3}|``""")
_DECLARATION = re.compile(r"\s*(?!return|await|throw|else|new)(?:[\w:<>]+[\s*&]+)+\w+\(.*[;,(]\s*$")


class _Use(NamedTuple):
    """A line that has a name."""

    path: str
    is_described: bool
    """The line looks like a comment, or like a declaration, which may have one."""


def by_word(edits: Iterable[Edit]) -> dict[str, list[Edit]]:
    """The smallest edits whose lines have each word. Large ones share words with any comment."""
    found: dict[str, list[Edit]] = {}
    for edit in sorted(edits, key=lambda edit: edit.size):
        for word in edit.words if edit.size <= _LARGEST_SMALL_EDIT else ():
            if len(found.setdefault(word, [])) < _MOST_EDITS_OF_A_WORD:
                found[word].append(edit)
    return found


class Overview:
    """Make it, search the tree for `pattern`, and give the lines to `narrow`, then `add` files."""

    def __init__(
        self, files: Sequence[ChangedFile], deleted: Collection[str], added: Collection[str]
    ) -> None:
        """`deleted` and `added` are paths, in whatever language."""
        self.files, self.edits = list(files), edits_of(files)
        self.edits_by_word = by_word(self.edits)
        self.names_in = {file.path: names("\n".join(file.after.code)) for file in files}
        """The names that each file's code has after the change."""
        in_use = set[str]().union(*self.names_in.values())
        self.gone = {
            name: edit
            for edit in self.edits
            for name in sorted(edit.old_names - in_use)
            if is_compound(name) or is_rare_word(name)
        }
        """The names that no code is known to have any more, each with an edit that took it out."""
        present = set(map(posixpath.basename, added))
        named = {posixpath.basename(path): path for path in sorted(deleted)}
        self.gone_files = {
            n: path for n, path in named.items() if n not in present and file_names(n)
        }
        """The path of each file that is gone, by its name."""
        self.edited = _edited_definitions(self.edits)
        """The edits in each definition that was there before, by its name."""
        share = _MOST_SOUGHT // 3
        sought = [*list(self.gone_files)[:share], *list(self.edited)[:share], *self.gone]
        self._sought = set(sought[:_MOST_SOUGHT])

    @property
    def pattern(self) -> str:
        """An extended regex for the names that are worth a search. It is empty if there is none."""
        return "|".join(re.sub(r"[^\w-]", ".", name) for name in sorted(self._sought))

    def narrow(self, found: Iterable[tuple[str, str]]) -> list[str]:
        """Forget the names that some lines show to be common or in use, and choose files to read.

        Those seem to have a name in a comment or a declaration. The most promising come first.
        """
        uses: dict[str, list[_Use]] = {}
        for path, line in found:
            spelled = names(line) | file_names(line) if len(line) <= _LONGEST_LINE else set()
            for name in spelled & self._sought:
                is_declared = name in self.edited and _DECLARATION.match(line)
                uses.setdefault(name, []).append(
                    _Use(path, bool(is_declared or _PROSE.search(line)))
                )
        promise: dict[str, float] = {}
        for name, own in sorted(uses.items()):
            holders = len({use.path for use in own})
            others = [use for use in own if use.path not in self.names_in]
            home = self.gone[name].file.path if name in self.gone else None
            lives = home and any(_is_alike(u.path, home) for u in others if not u.is_described)
            if lives or holders > _MOST_HOLDERS:
                for table in (self.gone, self.edited, self.gone_files):
                    table.pop(name, None)
                continue
            worth = (_EDITED_IS_WORTH if name in self.edited else 1) / holders
            for path in {use.path for use in others if use.is_described}:
                promise[path] = promise.get(path, 0) + worth
        return sorted(promise, key=lambda path: (-promise[path], path))

    def add(self, path: str, layout: Layout) -> None:
        """Take in a file that did not change."""
        self.files.append(ChangedFile(path, layout, layout))
        self.names_in[path] = names("\n".join(layout.code))
        for name in self.names_in[path] & self.gone.keys():
            del self.gone[name]


def _is_alike(path: str, other: str) -> bool:
    return posixpath.splitext(path)[1] == posixpath.splitext(other)[1]


def _edited_definitions(edits: Sequence[Edit]) -> dict[str, list[Edit]]:
    found: dict[str, list[Edit]] = {}
    for _, group in groupby(edits, key=lambda edit: edit.file.path):
        of_file = list(group)
        _, before, after = of_file[0].file
        old, new = before.definitions_by_line(), after.definitions_by_line()
        known = {each.name for each in before.definitions if is_compound(each.name)}
        for edit in of_file:
            around = {old[line].name for line in edit.removed if line in old}
            around |= {new[line].name for line in edit.added if line in new}
            for name in sorted(around & known):
                found.setdefault(name, []).append(edit)
    return found
