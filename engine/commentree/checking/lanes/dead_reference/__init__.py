"""The declaration of `dead-reference`."""

from commentree.checking.lane import Example, Lane

LANE = Lane(
    name="dead-reference",
    text="""\
A name or a path that the repository's code once had, and has no more.

In a change, the lane looks in every comment of the tree for what the change removed. In an audit
it searches the history, and also finds a name that is one letter off. A function's documentation
counts if it speaks of a parameter that the function lost. In a change it also warns of a name that
lives on elsewhere, but left the comment's signature or file, or the type that the comment gives it,
and of a key, a flag or a library's name that no code has any more.

A name that is used as an English word, that belongs to another package, or that its sentence knows
to be gone is left alone. A finding is a warning where the word may mean something else: a plain
word from another file, a name after "no" or "without", or one that went over 200 commits ago.""",
    detector=f"{__name__}.detector",
    tier="derived",
    default_in=("check", "audit"),
    needs=("finished change", "protected"),
    blame="caused",
    invalid=(
        Example(
            "diff",
            """\
--- store.py
-def load_all(): ...
+def read_all(): ...
--- jobs.py
 # Safe only after load_all has run.
 start()
""",
        ),
    ),
    valid=(
        Example(
            "diff",
            """\
--- store.py
-def process(): ...
+def handle(): ...
--- jobs.py
 # We process the queue in a child process.
 start()
""",
        ),
    ),
)
