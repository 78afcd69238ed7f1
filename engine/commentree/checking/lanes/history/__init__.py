"""The declaration of `history`."""

from commentree.checking.lane import Example, Lane

LANE = Lane(
    name="history",
    text="""\
The story of a past change, a ticket or a date.

Version control holds what happened. Where the story explains a choice that still stands, it is a
candidate for a decision record.""",
    detector=f"{__name__}.detector",
    invalid=(
        Example(
            "go",
            """\
// We used to retry here, until PROJ-481.
var attempts = 1
""",
        ),
    ),
    valid=(
        Example(
            "go",
            """\
// This is used to skip previously seen rows.
var seen = 1
""",
        ),
    ),
)
