"""Claude Code's payload after its tools Edit, MultiEdit and Write."""

import os
from functools import partial
from typing import Any

from commentree.service.integrations.edit import Earlier, Edit
from commentree_cli.servers.hook.undoing import Hunk, as_shown, encoded, lines_of, undone


def _unreplaced(data: bytes, edits: list[dict[str, Any]]) -> bytes | None:
    """The content before the edits, or None unless each new text shows where its edit was."""
    for edit in reversed(edits):
        old, new = (encoded(edit.get(key) or "") for key in ("old_string", "new_string"))
        places = data.count(new) if new else 0
        if not places or (places > 1 and not edit.get("replace_all")):
            return None
        data = data.replace(new, old)
    return data


def _before(given: dict[str, Any], response: dict[str, Any], present: bytes) -> Earlier:
    if response.get("type") == "create":
        return None
    if isinstance(original := response.get("originalFile"), str):
        return encoded(original)
    data, patch = as_shown(present), response.get("structuredPatch")
    # The patch may not have the file's own indentation, so it comes last where both are exact.
    is_exact = not (patch and (given.get("replace_all") or response.get("userModified")))
    if is_exact and (found := _unreplaced(data, given.get("edits") or [given])) is not None:
        return found
    hunks = [
        Hunk(max(hunk["newStart"] - 1, 0), [encoded(s) for s in hunk["lines"] if s[:1] != "\\"])
        for hunk in patch or ()
    ]
    return undone(lines_of(data), hunks) if hunks else "committed"


def edits(payload: dict[str, Any], folder: str) -> list[Edit]:
    """The edited file. Other programs send tools of these names with other arguments."""
    given, response = payload.get("tool_input"), payload.get("tool_response")
    if payload.get("tool_name", "Edit") not in ("Edit", "MultiEdit", "Write"):
        return []
    if not (isinstance(given, dict) and isinstance(path := given.get("file_path"), str)):
        return []
    undo = partial(_before, given, response if isinstance(response, dict) else {})
    return [Edit(os.path.abspath(os.path.join(folder, path)), undo)]
