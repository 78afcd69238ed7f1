"""Code that runs inside a comment, as `#{...}` does in an Elixir docstring, must stay as it is."""

from collections.abc import Iterator

from commentree.proof.comment_alignment import AlignedPair
from commentree.proof.result import Fault
from commentree.proof.version import Version
from commentree.regexes import compiled
from commentree.syntax.comments.comment import Comment


def interpolation_faults(old: Version, new: Version, links: list[AlignedPair]) -> Iterator[Fault]:
    """A fault for each comment whose interpolations came, went or changed."""
    for _, one, other in links:
        before, after = _interpolations(old, one), _interpolations(new, other)
        if before != after:
            differing = [code for code in before + after if (code in before) != (code in after)]
            shown = (differing or before or after)[0].partition("\n")[0][:40]
            lines = (comment.start_line if comment else None for comment in (one, other))
            yield Fault("unproven", f"code would change: `{shown}` in the comment is run", *lines)


def _interpolations(version: Version, comment: Comment | None) -> list[str]:
    if not comment or not (pattern := comment.marker.language.layout.interpolation):
        return []
    return [code for code in compiled(pattern).findall(version.text(comment).decode()) if code]
