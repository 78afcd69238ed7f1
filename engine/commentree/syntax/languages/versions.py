"""The installed releases that decide what a comment is."""

import os
from importlib.util import find_spec

_DECIDING_PACKAGES = ("tree_sitter", "tree_sitter_language_pack", "pygments")


def installed_versions() -> list[str]:
    """Each such release, as its metadata folder names it: importlib.metadata is slow to import."""
    specs = [find_spec(name) for name in _DECIDING_PACKAGES]
    folders = {os.path.dirname(os.path.dirname(s.origin)) for s in specs if s and s.origin}
    entries = [entry.lower() for folder in folders for entry in os.listdir(folder)]
    return sorted(e for e in entries if e.startswith(_DECIDING_PACKAGES) and e.endswith("-info"))
