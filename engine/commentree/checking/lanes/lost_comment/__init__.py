"""The declaration of `lost-comment`."""

from commentree.checking.lane import Example, Lane

LANE = Lane(
    name="lost-comment",
    text="""\
A comment of four words or more that a change dropped, while its code stayed.

A comment is not lost if it moved, was reworded or replaced, said nothing, named something that the
change removed, or was judged by a pass. A lost licence notice is an error.""",
    detector=f"{__name__}.detector",
    default_in=("check", "audit"),
    needs=("change", "protected"),
    blame="caused",
    invalid=(
        Example(
            "diff",
            """\
--- batch.py
-# The vendor rejects larger batches without saying so.
 LIMIT = 500
""",
        ),
    ),
    valid=(
        Example(
            "diff",
            """\
--- batch.py
-# The vendor rejects larger batches without saying so.
+# Their API caps a request.
 LIMIT = 500
""",
        ),
    ),
)
