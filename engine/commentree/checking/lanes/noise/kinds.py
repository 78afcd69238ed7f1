"""The kinds of noise, and what a finding says about each."""

from typing import Literal, NamedTuple

NoiseKind = Literal["restatement", "heading", "step", "banner", "edit", "chat"]


class Noise(NamedTuple):
    kind: NoiseKind
    is_sure: bool
    """Whether the comment certainly carries no information, so that `--fix` may delete it."""
    is_placeholder: bool = False
    """Whether the comment stands in for code, whatever else it does."""


WORDING: dict[NoiseKind, tuple[str, str]] = {
    "restatement": ("restates its code", "Delete it, or say why the code is needed."),
    "heading": ("narrates the code below it", "Delete it, or say why the code is needed."),
    "step": ("numbers a step that the code shows", "Delete it, or make the step a function."),
    "banner": ("is a banner", "Delete it."),
    "edit": ("narrates an edit", "Say that in the commit message."),
    "chat": ("is left over from a chat", "Delete it."),
}
"""For each kind, what the comment does and what to do about it. Finding ids hash the first."""
