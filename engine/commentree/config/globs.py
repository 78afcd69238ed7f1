"""Path patterns, in the syntax of `.gitignore`."""

import re
from collections.abc import Callable
from functools import lru_cache

from commentree.errors import CommentreeError


@lru_cache(1024)
def matcher(patterns: tuple[str, ...], base: str = "") -> Callable[[str], bool]:
    """Whether a path matches. The patterns start at `base`, which is empty or ends in a slash."""
    if not patterns:
        return lambda path: False
    from pathspec import GitIgnoreSpec

    try:
        matches = GitIgnoreSpec.from_lines([p.removeprefix("./") for p in patterns]).match_file
    except (ValueError, re.error) as error:
        raise CommentreeError(
            f"bad path pattern: {error}", "Write it as a line of a .gitignore file."
        ) from error
    return lambda path: path.startswith(base) and matches(path[len(base) :])
