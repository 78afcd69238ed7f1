"""The declaration of `duplicate`."""

from commentree.checking.lane import Example, Lane

LANE = Lane(
    name="duplicate",
    text="""\
Comments in different files that say the same, in the same or nearly the same words.

Each has four words or more, of which 80% are the same and in order. This is advice: keep each,
sharpen it for its own place, or merge those that share a scope. The search may miss a pair.""",
    detector=f"{__name__}.detector",
    needs=("tree",),
    invalid=(
        Example(
            "diff",
            """\
--- orders.py
+# The cache is dropped whenever the clock goes backwards.
--- invoices.py
+# The cache is dropped when the clock goes backwards.
""",
        ),
    ),
    valid=(
        Example(
            "diff",
            """\
--- orders.py
+# The cache is dropped when the clock goes backwards.
--- invoices.py
+# The cache is not dropped when the clock goes backwards.
""",
        ),
    ),
)
