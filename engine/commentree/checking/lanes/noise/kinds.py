"""The kinds of noise, and what a finding says about each."""

from typing import Literal, NamedTuple

NoiseKind = Literal["restatement", "heading", "step", "banner", "edit", "chat"]


class Noise(NamedTuple):
    kind: NoiseKind
    is_sure: bool
    """Whether the comment certainly carries no information, so that `--fix` may delete it."""
    is_placeholder: bool = False
    """Whether the comment stands in for code, whatever else it does."""


_SAY_WHY = "Say why the code is needed, not what it does."
WORDING: dict[NoiseKind, tuple[str, str]] = {
    "restatement": ("restates its code", _SAY_WHY),
    "heading": ("narrates the code below it", _SAY_WHY),
    "step": ("numbers a step that the code shows", "The step could be a function."),
    "banner": ("is a banner", "The code below it shows as much."),
    "edit": ("narrates an edit", "Say that in the commit message."),
    "chat": ("is left over from a chat", "It tells a reader of the code nothing."),
}
"""For each kind, what the comment does, which a finding's id hashes, and some advice.

No advice is to delete the comment, since only `fixable` tells whether that is safe.
"""
