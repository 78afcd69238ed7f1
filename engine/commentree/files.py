"""Changes a file so that a second writer, a kill or a full disk costs nothing."""

import contextlib
import os
import stat
import sys
import zlib
from collections.abc import Callable, Iterator

from commentree.errors import CommentreeError

_SET_BY_THE_KERNEL = ("security.ima", "security.evm")
"""Attributes that follow from a file's content."""


def _lock_file(folder: str) -> str:
    """The file that stands for a folder's lock: in git's folder, or else among temporary files."""
    above = folder
    while not os.path.exists(git := os.path.join(above, ".git")):
        if above == os.path.dirname(above):
            break
        above = os.path.dirname(above)
    if os.path.isfile(git):
        with open(git, "rb") as link:
            git = os.path.join(above, os.fsdecode(link.read().removeprefix(b"gitdir:").strip()))
    name = os.fsencode(os.path.normcase(os.path.relpath(folder, above)).replace(os.sep, "/"))
    if os.access(git, os.W_OK):
        return os.path.join(git, "commentree", "locks", f"{zlib.crc32(name):08x}")
    import tempfile

    users_own = zlib.crc32(os.fsencode(os.path.expanduser("~") + above) + name)
    return os.path.join(tempfile.gettempdir(), f"commentree-{users_own:08x}.lock")


@contextlib.contextmanager
def locked(path: str) -> Iterator[None]:
    """Keep other writers from the path's folder, which is made if need be. Do not nest it."""
    from filelock import FileLock

    folder = os.path.dirname(os.path.realpath(path))
    os.makedirs(folder, exist_ok=True)
    with FileLock(_lock_file(folder)):
        yield


def replace(
    path: str,
    data: bytes,
    sync: bool = True,
    last_look: Callable[[], None] = lambda: None,
    whole: bool = False,
) -> None:
    """Write all or nothing, through a symbolic link. Hold the lock.

    The file keeps its mode, and where that is possible its owner, ACL and extended attributes. With
    `whole`, a file that would lose one of them, or a hard link, is refused. `last_look` is called
    just before the file is replaced, and may raise to prevent that.
    """
    path = os.path.realpath(path)
    if os.path.exists(path) and not (os.path.isfile(path) and os.access(path, os.W_OK)):
        raise CommentreeError(f"cannot write {path}", "See that it is a writable file.")
    # The name is fixed so that the next write clears what a killed one left.
    folder, name = os.path.split(path)
    draft = os.path.join(folder, f".commentree-{zlib.crc32(os.fsencode(name)):08x}.draft")
    try:
        _discard(draft)
        # Until it has the old file's rights, nobody else may open the draft.
        mode = 0o600 if (exists := os.path.exists(path)) else 0o666
        with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            if exists and sys.platform == "darwin":
                import subprocess

                # Python has no call for macOS's ACLs and attributes, which `cp -p` copies.
                subprocess.run(["/bin/cp", "-p", path, draft], check=False)
                file.truncate()
            file.write(data)
            file.flush()
            if exists and (lost := _copy_metadata(path, draft)) and whole:
                raise CommentreeError(
                    f"cannot write {path}: it would lose its {lost}",
                    "Edit it by hand, or leave it out.",
                )
            if sync:
                os.fsync(file.fileno())
        last_look()
        os.replace(draft, path)
    except OSError as error:
        raise CommentreeError(
            f"cannot write {path}: {error.strerror}",
            "It is unchanged. Check the folder's permissions and the disk.",
        ) from error
    finally:
        _discard(draft)


def _copy_metadata(path: str, draft: str) -> str | None:
    """Give the draft all that the file has beside its bytes. Returns what it still lacks."""
    old, attributes = os.stat(path), _attributes(path)
    if hasattr(os, "chown"):
        with contextlib.suppress(OSError):
            os.chown(draft, old.st_uid, old.st_gid)
    # On Linux an ACL is an attribute, and a new file may inherit one from its folder.
    for name in attributes.keys() | _attributes(draft).keys():
        with contextlib.suppress(OSError):
            if name in attributes:
                os.setxattr(draft, name, attributes[name])
            else:
                os.removexattr(draft, name)
    os.chmod(draft, stat.S_IMODE(old.st_mode))
    new = os.stat(draft)
    if old.st_nlink > 1:
        return "hard link"
    if (old.st_uid, old.st_gid, old.st_mode) != (new.st_uid, new.st_gid, new.st_mode):
        return "owner, group or mode"
    return None if _attributes(draft) == attributes else "ACL or extended attributes"


def _attributes(path: str) -> dict[str, bytes]:
    try:
        names = os.listxattr(path) if hasattr(os, "listxattr") else []
    except OSError:
        return {}
    return {name: os.getxattr(path, name) for name in names if name not in _SET_BY_THE_KERNEL}


def _discard(path: str) -> None:
    with contextlib.suppress(OSError):
        os.unlink(path)
