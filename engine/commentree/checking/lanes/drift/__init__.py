"""The declaration of `drift`."""

from commentree.checking.lane import Example, Lane

LANE = Lane(
    name="drift",
    text="""\
A comment that stayed the same while its code changed.

Read the comment against its new code, and correct it or suppress the finding.""",
    detector=f"{__name__}.detector",
    default_in=("audit",),
    needs=("change", "finished change"),
    blame="caused",
    invalid=(
        Example(
            "diff",
            """\
--- retry.py
 # Give up after half a minute.
-DEADLINE = 30
+DEADLINE = 90
""",
        ),
    ),
    valid=(
        Example(
            "diff",
            """\
--- retry.py
 # Give up after half a minute.
-wait(deadline=30)
+wait(
+    deadline=30,
+)
""",
        ),
    ),
)
