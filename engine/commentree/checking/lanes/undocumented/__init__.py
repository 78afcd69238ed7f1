"""The declaration of `undocumented`."""

from commentree.checking.lane import Example, Lane

LANE = Lane(
    name="undocumented",
    text="""\
A public definition that has no documentation.

These are the definitions that `count --documented` counts as lacking it. In `check` the lane is a
ratchet: it reports only what the change added, or took the documentation from. Only in Go, Java,
Python and Rust has it been compared with the language's own tool.""",
    detector=f"{__name__}.detector",
    tier="derived",
    needs=("definitions",),
    blame="new",
    is_about_comments=False,
    invalid=(
        Example(
            "python",
            """\
def total(items):
    return sum(items)
""",
        ),
    ),
    valid=(
        Example(
            "python",
            """\
def _total(items):
    return sum(items)
""",
        ),
    ),
)
