"""The declaration of `restates-code`."""

from commentree.checking.lane import Example, Lane
from commentree.checking.lanes import noise

LANE = Lane(
    name="restates-code",
    text="""\
A comment that only repeats the names and operations of its one statement.

This is the surest part of `noise`. Asking for `noise` runs this lane too, and a level of `error` or
`warning` for `noise` holds here unless this lane has its own. It is turned off by its own name.""",
    detector=f"{noise.__name__}.restatements",
    default_in=("check", "audit"),
    fix="always",
    part_of=noise.LANE,
    excuses_loss=True,
    invalid=(
        Example(
            "javascript",
            """\
// Increment the counter
counter += 1;
""",
        ),
    ),
    valid=(
        Example(
            "javascript",
            """\
// Increment the counter before the lock goes
counter += 1;
""",
        ),
    ),
)
