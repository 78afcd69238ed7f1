"""A comment that said something was dropped, while its code stayed.

It needs a change to look at. A comment that was moved, reworded or replaced is not lost, and nor
is noise, commented-out code or a TODO. Put the comment back, or suppress the finding.
"""

from collections.abc import Iterator

from commentree.checking.change import outline
from commentree.checking.detector import Lane, Survey
from commentree.checking.findings import Finding


def _conclude(survey: Survey) -> Iterator[Finding]:
    from commentree.checking.change import losses
    from commentree.checking.change.comparison import ChangedFiles

    if survey.inspector.base is None:
        survey.cannot("it needs a revision to compare with: add --since REV")
        return
    found = losses.lost(ChangedFiles(survey.inspector))
    yield from (finding for finding in found if finding.sites[0].path in survey.indexes)


LANE = Lane(
    name="lost-comment",
    tier="heuristic",
    examine=lambda subject, passages: (),
    index=outline.encoded,
    conclude=_conclude,
)
