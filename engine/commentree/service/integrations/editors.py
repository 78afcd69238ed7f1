"""What an editor asks about files that may not be saved yet."""

from commentree.checking import suppressions
from commentree.corpus.revision import Revision
from commentree.errors import CommentreeError
from commentree.git import Repository
from commentree.service.check import Finding


def root_around(path: str) -> str | None:
    """The top of the working tree that a path lies in. The path need not exist."""
    repository = Repository.containing(path)
    return repository.root if repository and not repository.bare else None


def accept(finding: Finding, reason: str, root: str) -> None:
    """Suppress a finding as it is given, since the disk may not have its comment."""
    if not reason.strip():
        raise CommentreeError("a suppression needs a reason", "Say why the finding is acceptable.")
    suppressions.update(Revision(root, Repository(root)), [finding], reason.strip())
