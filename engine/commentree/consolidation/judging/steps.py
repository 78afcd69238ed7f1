"""Which command comes next in a pass."""

from commentree.consolidation.judging import splitting
from commentree.consolidation.judging.worksheet import Worksheet
from commentree.consolidation.review_unit import Outputs

_APPLY = "commentree apply --commit"


def next_step(sheet: Worksheet) -> str:
    workspace, stored, head = sheet.workspace, sheet.stored, sheet.workspace.head()
    if sheet.record.pending:
        return "commentree judge"
    if sheet.baseline == head:
        return "commentree split" if splitting.is_over(sheet) else _APPLY
    committed = stored.carrier or workspace.repository.read_path(head, sheet.path) == stored.data
    run = Outputs(workspace, sheet.settings.adr_dir, {sheet.path}).run_ending_at(head)
    if any(step.commit.parents[0] == sheet.baseline for step in run):
        applied = any(step.kind == "consolidation" for step in run)
        return "commentree gate" if committed and applied else _APPLY
    return "commentree start" if committed else "commentree start --resume"
