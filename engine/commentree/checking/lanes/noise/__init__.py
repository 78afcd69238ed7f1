"""The declaration of `noise`."""

from commentree.checking.lane import Example, Lane

LANE = Lane(
    name="noise",
    text="""\
A comment that carries no information.

`details.kind` says which: a `restatement` of the next statement, a `heading` that says what its
block plainly does, a numbered `step`, a `banner`, the story of an `edit`, a leftover of a `chat`,
or a `placeholder` such as "... existing code ...". Documentation, and whatever gives a reason, a
unit or a condition, is left alone. The lane reads English only.

`--fix` removes a comment that has no word of its own. A placeholder may be the only sign of lost
code, so it stays, and is an error where the change removed code. `check` passes over a banner in
a file that had banners already.""",
    detector=f"{__name__}.detector",
    default_in=("check",),
    fix="always",
    excuses_loss=True,
    invalid=(
        Example(
            "python",
            """\
def total(items):
    # Loop over the items and add up the prices
    result = 0
    for item in items:
        result += item.price
    return result
""",
        ),
    ),
    valid=(
        Example(
            "python",
            """\
def total(items):
    # Sum in cents
    return sum(item.price for item in items)
""",
        ),
    ),
)
