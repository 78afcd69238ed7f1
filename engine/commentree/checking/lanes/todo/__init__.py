"""The declaration of `todo`."""

from commentree.checking.lane import Example, Lane

LANE = Lane(
    name="todo",
    text="""\
A `TODO`, `FIXME`, `XXX`, `HACK`, `BUG` or `TBD`, with its owner, ticket and age.

Each note of a comment is listed, in protected comments too. The age is the time since the tag's
line last changed. `todo_tags` in the config adds tags, which count at the start of a line, in
capitals or before a colon.""",
    detector=f"{__name__}.detector",
    tier="derived",
    needs=("protected",),
    excuses_loss=True,
    invalid=(
        Example(
            "rust",
            """\
// TODO(storage): stream this, see #412
fn export() {}
""",
        ),
    ),
    valid=(
        Example(
            "rust",
            """\
// Exports the todo list, without any `TODO:` tag.
fn export() {}
""",
        ),
    ),
)
