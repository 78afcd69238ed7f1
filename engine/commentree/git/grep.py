"""Searches the files that git tracks."""

import os
import re
from collections.abc import Sequence
from typing import NamedTuple

from commentree.git.repository import Repository, nul_separated
from commentree.git.staging import index_env

_FEW_WORDS = re.compile(r"\w+(?:\|\w+){,15}")
_GREP = (
    *("--no-literal-pathspecs", "grep", "-z", "--full-name", "--no-color", "--no-textconv"),
    *("--no-line-number", "--no-column", "--no-recurse-submodules", "-f", "-"),
)


class Grep(NamedTuple):
    """Where to search: in a commit, in the index, or else on disk."""

    repository: Repository
    commit: str | None = None
    staged: bool = False
    index_file: str | None = None
    only: Sequence[str] = ()
    """Pathspecs, as git takes them."""
    without: Sequence[str] = ()
    """Paths that git is not to open. It holds each file that it searches in memory."""

    def holding(self, words: Sequence[bytes]) -> set[str]:
        """The files that hold one of the words."""
        return set(map(self._path, nul_separated(self._run(words, "-l", "-F", "--text"))))

    def lines(self, pattern: str) -> list[tuple[str, bytes]]:
        """The path and the text of each line of a text file that matches an extended regex."""
        # Git finds a few plain words several times as fast one by one.
        patterns = pattern.split("|") if _FEW_WORDS.fullmatch(pattern) else [pattern]
        output = self._run([each.encode() for each in patterns], "-H", "-E", "-I")
        rows = (row.partition(b"\0") for row in output.split(b"\n"))
        return [(self._path(os.fsdecode(name)), line) for name, _, line in rows if line]

    def _run(self, patterns: Sequence[bytes], *options: str) -> bytes:
        place = [self.commit] if self.commit else ["--cached"] if self.staged else []
        pathspecs = (*self.only, *(f":(exclude,literal){path}" for path in self.without))
        command = (*_GREP, *options, *place, "--", *pathspecs)
        stdin, env = b"\n".join(patterns), index_env(self.index_file)
        return self.repository.attempt(*command, stdin=stdin, env=env).stdout

    def _path(self, name: str) -> str:
        return name.partition(":")[2] if self.commit else name
