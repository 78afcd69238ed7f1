"""Files of prose: the only ones outside its scope to which a pass may add."""

_MARKUP = (".md", ".markdown", ".rst", ".rest", ".adoc", ".asciidoc")


def is_markup(path: str) -> bool:
    return path.lower().endswith(_MARKUP)


def gained_lines(old: bytes, new: bytes) -> list[bytes] | None:
    """The lines that were added, or None if a line was lost or changed."""
    kept, gained = old.splitlines()[::-1], []
    for line in new.splitlines():
        if kept and line == kept[-1]:
            kept.pop()
        else:
            gained.append(line)
    return None if kept else gained
