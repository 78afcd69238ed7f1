"""Who owns a file, by CODEOWNERS as GitHub and GitLab read it.

The two differ. On GitHub a pattern with a slash in it starts at the root, a folder's name covers
what is in it, and a line with a fault is skipped. GitLab has sections, each of which names owners
of its own, and exclusions; there only a first slash anchors, and only a last one covers a folder.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from fnmatch import translate
from functools import lru_cache
from typing import NamedTuple

from commentree.corpus.revision import Revision
from commentree.regexes import compiled, lazy_regex
from commentree.syntax.decoding import Source

PLACES = (".github/CODEOWNERS", "CODEOWNERS", "docs/CODEOWNERS", ".gitlab/CODEOWNERS")
"""The first that exists is read. This keeps the order of both GitHub and GitLab."""
_GITLAB_CI = ".gitlab-ci.yml"

_HEADING = lazy_regex(r"\^?\[([^\]]+)\]+(?:\[[^\]]*\])?(?:\s+(.*))?")
_ENTRY = lazy_regex(r"((?:\\.|\S)+)\s*(.*)")
_OWNER = lazy_regex(r"@@?\w[\w.-]*(?:/[\w.-]+)*|[\w.+'%-]+@[\w-]+(?:\.[\w-]+)+")
_COMMENT = lazy_regex(r"(?:^|\s)#.*")
_SPECIAL = lazy_regex(r"\\(.)|\[\^?")


class _Entry(NamedTuple):
    line: int
    section: str
    owners: tuple[str, ...]
    excludes: bool


class _Node:
    """A step in the patterns, which share their beginnings. A path is matched name by name."""

    def __init__(self, repeats: bool = False) -> None:
        self.repeats = repeats
        self.literal: dict[str, _Node] = defaultdict(_Node)
        self.wild: dict[str, tuple[Callable[[str], object], _Node]] = {}
        self.any_depth: _Node | None = None
        self.entries: list[_Entry] = []

    def child(self, glob: str) -> "_Node":
        if glob == "**":
            self.any_depth = self if self.repeats else self.any_depth or _Node(repeats=True)
            return self.any_depth
        if set(glob).isdisjoint("*?["):
            return self.literal[glob]
        return self.wild.setdefault(glob, (compiled(translate(glob)).match, _Node()))[1]

    def after(self, name: str) -> Iterator["_Node"]:
        if self.repeats:
            yield self
        if name in self.literal:
            yield self.literal[name]
        yield from (node for matches, node in self.wild.values() if matches(name))


def _with_any_depth(nodes: set[_Node]) -> set[_Node]:
    return nodes | {node.any_depth for node in nodes if node.any_depth}


class Owners:
    def __init__(self, path: str | None = None, data: bytes = b"", on_gitlab: bool = False) -> None:
        self.path = path
        """The CODEOWNERS file, if there is one."""
        self.skipped: list[int] = []
        """The lines that GitHub or GitLab would not take."""
        self._root = _Node()
        self._spellings: dict[str, str] = {}
        lines = [line.strip() for line in Source(data).lines()]
        has_sections = any(map(_HEADING.fullmatch, lines))
        may_be_gitlab = on_gitlab or any(line.startswith("!") or " @@" in line for line in lines)
        numbered = [(n, line) for n, line in enumerate(lines, 1) if line and line[0] != "#"]
        if has_sections or (may_be_gitlab and path != PLACES[0]):
            self._read_gitlab(numbered)
        else:
            self._read_github(numbered)
        self._folders = {"": _with_any_depth({self._root})}

    def _named_in(self, text: str) -> tuple[str, ...]:
        """The owners in a text, each as it was first spelled, since case does not matter."""
        return tuple(self._spellings.setdefault(o.lower(), o) for o in _OWNER.findall(text))

    def _read_github(self, lines: list[tuple[int, str]]) -> None:
        for number, line in lines:
            pattern, rest = _split(line)
            words = _COMMENT.sub("", rest).split()
            if pattern.startswith("!") or not all(map(_OWNER.fullmatch, words)):
                self.skipped.append(number)
                continue
            entry = _Entry(number, "", self._named_in(" ".join(words)), excludes=False)
            globs = _globs(pattern, is_anchored="/" in pattern.rstrip("/"), has_ranges=False)
            if not pattern.endswith("/"):
                self._add([*globs, "*"] if globs[-1] == "**" else globs, entry)
            if not pattern.endswith("/*"):
                self._add([*globs, "**", "*"], entry)

    def _read_gitlab(self, lines: list[tuple[int, str]]) -> None:
        section, defaults = "", self._named_in("")
        for number, line in lines:
            if heading := _HEADING.fullmatch(line):
                section, defaults = heading[1].casefold(), self._named_in(heading[2] or "")
                continue
            if line.startswith(("[", "^[")) and "]" not in line:
                self.skipped.append(number)
                continue
            pattern, rest = _split(line)
            entry = _Entry(
                number, section, self._named_in(rest) if rest else defaults, pattern[0] == "!"
            )
            pattern = pattern.removeprefix("!")
            pattern += "**/*" if pattern.endswith("/") else ""
            *folders, last = _globs(pattern, is_anchored=pattern[:1] == "/", has_ranges=True)
            self._add([*folders, "*" if last == "**" else last], entry)

    def _add(self, globs: list[str], entry: _Entry) -> None:
        node = self._root
        for glob in globs:
            node = node.child(glob)
        node.entries.append(entry)

    def _reached(self, path: str) -> set[_Node]:
        folder, _, name = path.rpartition("/")
        if folder not in self._folders:
            self._folders[folder] = _with_any_depth(self._reached(folder))
        return {each for node in self._folders[folder] for each in node.after(name)}

    def of(self, path: str) -> tuple[str, ...]:
        """A file's owners: those of the last match in each section that does not exclude it."""
        entries = sorted(entry for node in self._reached(path) for entry in node.entries)
        last = {entry.section: entry.owners for entry in entries}
        excluded = {entry.section for entry in entries if entry.excludes}
        return tuple(sorted({owner for name in last.keys() - excluded for owner in last[name]}))


def _split(line: str) -> tuple[str, str]:
    """An entry's pattern, and what follows it."""
    found = _ENTRY.match(line)
    assert found
    return found[1], found[2]


def _globs(pattern: str, is_anchored: bool, has_ranges: bool) -> list[str]:
    """A pattern as an `fnmatch` glob for each name in a path."""

    def spelled(found: re.Match[str]) -> str:
        if escaped := found[1]:
            return f"[{escaped}]" if escaped in "*?[" else escaped
        return found[0].replace("^", "!") if has_ranges else found[0].replace("[", "[[]")

    globs = _SPECIAL.sub(spelled, pattern).strip("/").split("/")
    return globs if is_anchored else ["**", *globs]


_parsed = lru_cache(2)(Owners)


def owners_in(revision: Revision) -> Owners:
    """The owners by a revision's own file. While that stays the same, so does the object."""
    revision.look_up([*PLACES, _GITLAB_CI])
    for path, data in revision.contents(PLACES):
        return _parsed(path, data, path == PLACES[-1] or revision.exists(_GITLAB_CI))
    return _parsed()
