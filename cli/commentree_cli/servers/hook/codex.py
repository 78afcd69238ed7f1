"""Codex's payload after its tool apply_patch, whose patches have no line numbers."""

import os
import re
from collections.abc import Callable
from functools import partial
from typing import Any

from commentree.service.integrations.edit import Earlier, Edit
from commentree_cli.servers.hook.undoing import Hunk, as_shown, encoded, lines_of, undone

_HEADER = re.compile(r"\*\*\* (?:(Add|Delete|Update) File: (.+)|End Patch)")
_MOVE = re.compile(r"\*\*\* Move to: (.+)\n")
_CHUNK = re.compile(rb"(?m)^@@(.*)\n")
_END_OF_FILE = b"*** End of File"
_READINGS: tuple[Callable[[bytes], bytes], ...] = (bytes, bytes.rstrip, bytes.strip)
"""Codex tries the whole file with each of these before it tries the next, which is looser."""


def _places(lines: list[bytes], wanted: list[bytes], row: int) -> list[int]:
    """Where the wanted lines start, from `row` on."""
    for read in _READINGS:
        have, want = list(map(read, lines)), list(map(read, wanted))
        starts = range(row, len(have) - len(want) + 1)
        if places := [start for start in starts if have[start : start + len(want)] == want]:
            return places
    return []


def _unpatched(body: str, present: bytes) -> Earlier:
    """The content before a patch. Each chunk follows the last, and the line that its `@@` names."""
    lines, hunks, row = lines_of(as_shown(present)), [], 0
    parts = [b"", *_CHUNK.split(encoded(body))]
    for anchor, text in zip(parts[::2], parts[1::2], strict=True):
        if anchor.strip() and (anchors := _places(lines, [anchor.removeprefix(b" ")], row)):
            row = anchors[0] + 1
        chunk = lines_of(text.rstrip(b"\n"))
        if not (changed := [line for line in chunk if line.strip() != _END_OF_FILE]):
            continue
        kept = [line[1:] for line in changed if not line.startswith(b"-")]
        signs = {line[:1] for line in changed}
        # Lines that are added with no context go to the end of the file.
        is_last = signs == {b"+"} or len(changed) < len(chunk)
        places = _places(lines, kept, row)
        if not places or (places[1:] and b"+" not in signs and not is_last):
            return "committed"
        hunks.append(Hunk(places[-1 if is_last else 0], changed))
        row = row if is_last else places[0] + len(kept)
    return undone(lines, hunks)


def _sections(patch: str) -> list[tuple[str, str, list[str]]]:
    """The verb, the file's name and the lines of each part of a patch.

    A header may have spaces around it. But within an update, a space opens a line of context.
    """
    sections, verb, body = [], None, list[str]()
    for line in patch.replace("\r\n", "\n").split("\n"):
        is_context = verb == "Update" and line.startswith(" ") and line.strip() != "*** End Patch"
        if header := not is_context and _HEADER.fullmatch(line.strip()):
            (verb, name), body = header.groups(), []
            sections += [(verb, name.strip(), body)] if verb else []
        else:
            body.append(f"{line}\n")
    return sections


def _unknown(present: bytes) -> Earlier:
    return "committed"


def edits(payload: dict[str, Any], folder: str) -> list[Edit]:
    """The patched files. A shell command may hold a patch too."""
    tool, given = payload.get("tool_name", "apply_patch"), payload.get("tool_input")
    patch = given.get("command") if isinstance(given, dict) else given
    if not isinstance(patch, str):
        return []
    if tool != "apply_patch" and not (tool == "Bash" and "apply_patch" in patch):
        return []
    found: dict[str, Edit] = {}
    for verb, name, lines in _sections(patch):
        path, moved_to, body = os.path.abspath(os.path.join(folder, name)), None, "".join(lines)
        if move := _MOVE.match(body):
            moved_to = os.path.abspath(os.path.join(folder, move[1].strip()))
            found[moved_to], body = Edit(moved_to, _unknown), body[move.end() :]
        # An added file may replace one, and the patch lacks the text of that as of a deleted one.
        is_known = verb == "Update" and path not in found
        found[path] = Edit(path, partial(_unpatched, body) if is_known else _unknown, moved_to)
    return list(found.values())
