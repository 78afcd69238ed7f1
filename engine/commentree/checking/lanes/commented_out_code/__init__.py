"""The declaration of `commented-out-code`."""

from commentree.checking.lane import Example, Lane

LANE = Lane(
    name="commented-out-code",
    text="""\
Code that was switched off by making it a comment.

Prose that happens to parse, formulas, examples and settings on offer are left alone. The lane knows
Python, JavaScript, TypeScript, Go, Rust, Java, C, C++, C#, PHP, Ruby, Kotlin, Scala and Swift.

`--fix` removes a block that is all statements, made of its file's own names, with no remark in it
or beside it. It does so only once the block is committed on the base, where git keeps a copy, and
so never in `check`.""",
    detector=f"{__name__}.detector",
    default_in=("check", "audit"),
    fix="once committed",
    excuses_loss=True,
    invalid=(
        Example(
            "python",
            """\
def total(items):
    # items = drop_refunds(items)
    return sum(items)
""",
        ),
    ),
    valid=(
        Example(
            "python",
            """\
def distance(speed, time):
    # d = v * t
    return speed * time
""",
        ),
    ),
)
