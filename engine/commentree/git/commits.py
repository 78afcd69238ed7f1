"""Makes a commit of chosen paths."""

import os
import tempfile
from collections.abc import Sequence

from commentree.errors import CommentreeError
from commentree.git import changes
from commentree.git.repository import Repository, nul_terminated
from commentree.git.worktree import WorkingFiles

PROVEN = "COMMENTREE_PROVEN_COMMIT"
"""A variable that tells commentree's own hooks that a pass is making the commit."""
_FROM_INPUT = ("--pathspec-from-file=-", "--pathspec-file-nul")


def commit_only(repository: Repository, paths: Sequence[str], message: bytes) -> str:
    """Commit these paths as they are on disk, through the user's hooks, and nothing else."""
    files = WorkingFiles(repository)
    known = files.paths.difference(files.untracked)
    new = [p for p in paths if p not in known and os.path.lexists(f"{repository.root}/{p}")]
    if new:
        # Outside a sparse checkout `add` refuses, and `--intent-to-add` can corrupt the index.
        repository.run("update-index", "--add", "-z", "--stdin", stdin=nul_terminated(new))
    skipped = files.skip_worktree.intersection(paths)
    if back := [path for path in skipped if changes.disk_mode(repository, path)]:
        repository.run(
            "update-index", "--no-skip-worktree", "-z", "--stdin", stdin=nul_terminated(back)
        )
    with tempfile.TemporaryDirectory() as folder:
        with open(text := os.path.join(folder, "message"), "wb") as file:
            file.write(message)
        options = ("--quiet", "--only", "--allow-empty", "--cleanup=whitespace", f"--file={text}")
        refusal = repository.as_user(
            *("-c", "i18n.commitEncoding=UTF-8", "commit", *options, *_FROM_INPUT),
            stdin=nul_terminated(paths, ":(literal)"),
            env={PROVEN: "1"},
        )
    if refusal is None:
        return repository.commit("HEAD")
    if new:
        repository.run("update-index", "--force-remove", "-z", "--stdin", stdin=nul_terminated(new))
    raise CommentreeError(
        f"git or one of its hooks refused the commit: {refusal or 'no reason was given'}",
        "Mend that, and run this again. If a formatter objects, run it between "
        "`commentree apply` and `commentree apply --commit`.",
    )


def refresh_index(repository: Repository, paths: Sequence[str]) -> None:
    """Reset paths in the index to HEAD, since what a hook staged reached only the commit."""
    if paths:
        repository.run("reset", "--quiet", *_FROM_INPUT, stdin=nul_terminated(paths))
