"""The declaration of `essay`."""

from commentree.checking.lane import Example, Lane
from commentree.config.declarations import LaneDeclaration

DECLARATION = LaneDeclaration(
    max_words=50,
    max_doc_words=100,
    message=(
        "The comment is too long ({size}, with a limit of {limit}). "
        "Keep the constraint, and move the story to the commit message."
    ),
)

LANE = Lane.declared(
    DECLARATION,
    name="essay",
    text=f"""\
A comment that is longer than its budget.

The budget is `max_words = {DECLARATION.max_words}` of prose, and `max_doc_words = \
{DECLARATION.max_doc_words}` for documentation and file
headers. The config can change both. Tags, examples, tables, diagrams and licences are free. `check`
reports a comment that the change wrote or grew, and not a long one that it shortened or touched up.
Keep the constraint, and move the story to the commit message.""",
    default_in=("check",),
    invalid=(
        Example(
            "python",
            """\
def send(batch):
    # The gateway drops a request of over 500 rows without any error. That is
    # what made the nightly export come out short, and it took a long time to
    # find, because the logs on both sides looked fine. Retrying does not help,
    # and neither does a longer timeout, so the batch is cut into parts here.
    post(parts(batch, 500))
""",
        ),
    ),
    valid=(
        Example(
            "python",
            """\
def send(batch):
    # The gateway silently drops a request of over 500 rows.
    post(parts(batch, 500))
""",
        ),
    ),
)
