"""The declaration of `drift`.

A worker notes the `layout` of each file. From both versions come the `edits`, an `overview` of the
change, and the `candidates`. Their `signals` give a `ranking`, and `explaining` tells the reader.
"""

from commentree.checking.lane import Example, Lane

LANE = Lane(
    name="drift",
    text="""\
The few comments that a change is likeliest to have made false.

It ranks comments anywhere in the tree, and lists at most five, the likeliest first. Each says why
it was picked, and shows the lines of the change that bear on it. Most of them still hold, so read
each, and mend it or go on. A comment that a default lane reports takes no place on the list.

What counts: a name or a word of the comment that the change took out, above all from its code; a
small edit that shares rare words with it; an edit in its code or function, or close by; a replaced
number; a TODO or a workaround. Code that was only reformatted or moved counts for nothing. A
suppression holds until the comment's code changes again.""",
    detector=f"{__name__}.detector",
    default_in=("audit",),
    needs=("change", "finished change", "definitions", "protected"),
    blame="caused",
    invalid=(
        Example(
            "diff",
            """\
--- feed.py
 def latest(posts):
     # Newest first.
-    return sorted(posts, key=by_date, reverse=True)
+    return sorted(posts, key=by_date)
""",
        ),
        Example(
            "diff",
            '''\
--- users.py
 def find(name):
     """Returns None if nobody has the name."""
+    if name not in USERS:
+        raise LookupError(name)
     return USERS.get(name)
''',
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
