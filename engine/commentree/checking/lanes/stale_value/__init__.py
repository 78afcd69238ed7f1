"""The declaration of `stale-value`."""

from commentree.checking.lane import Example, Lane

LANE = Lane(
    name="stale-value",
    text="""\
A number, default or boolean in a comment that the code contradicts.

The lane compares a documented default with the signature, the initial value or the type's table
of defaults, and a duration, size or count with its line of code. In a change it also finds any
number that agreed with its line until then, and a literal that the change swapped in a line of the
file with which the comment shares rare words. A number that is right in some unit is left alone,
and so is a default such as `None` that stands for one worked out later. A finding is a warning
where the comment may mean another quantity.""",
    detector=f"{__name__}.detector",
    tier="derived",
    default_in=("check", "audit"),
    needs=("finished change", "protected"),
    blame="new",
    excuses_loss=True,
    invalid=(
        Example(
            "python",
            """\
# Wait 5 seconds
time.sleep(30)
""",
        ),
    ),
    valid=(
        Example(
            "python",
            """\
pause_ms = 5000  # 5 seconds
""",
        ),
    ),
)
