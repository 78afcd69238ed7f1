"""`apply`: remove what the record says, with proof."""

from contextlib import nullcontext

from commentree.corpus.workspace import Workspace
from commentree.passes import open_record
from commentree.passes.apply import run
from commentree.passes.apply.run import ApplyOptions as ApplyOptions
from commentree.passes.apply.run import ApplyResult as ApplyResult


def apply(
    options: ApplyOptions, record: str | None = None, exact_diff: bool = False, folder: str = "."
) -> ApplyResult:
    """Apply all of a record or none of it. `writing.patch` explains `exact_diff`."""
    with (
        Workspace(folder) as workspace,
        nullcontext() if options.dry_run else run.exclusively(workspace),
    ):
        return run.apply(workspace, open_record.find(workspace, record), options, exact_diff)
