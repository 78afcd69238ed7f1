"""Asks the guard which findings are fixable.

The cache decides only what a report says: an edit asks the guard afresh.
"""

from collections.abc import Mapping

from commentree.checking import examining
from commentree.checking.findings import Finding
from commentree.checking.inspector import Inspector
from commentree.corpus.files import File
from commentree.proof.guard import guards


def unguarded(inspector: Inspector, findings: list[Finding], read: Mapping[str, File]) -> set[str]:
    """The ids of the findings whose comment no program may read. Outside git nothing is known."""
    tree, change = inspector.tree, inspector.change
    if tree.repository is None or tree.repository.bare:
        return set()
    paths = {finding.sites[0].path for finding in findings}
    results = [read[path] for path in paths & read.keys()]
    if unread := paths - read.keys():
        entries = inspector.entries(unread, every_kind=True)
        results += inspector.look(entries, examining.for_lanes([], inspector.options))
    files = [file for file in results if file.language and not file.doubt]
    search = change.search if change and inspector.options.cache else None
    free = {unit.id for file in files for unit in file.units if not unit.protected}
    asked = {finding.sites[0].unit for finding in findings}
    free -= guards(inspector.reader, files, tree, asked, search).keys()
    return {finding.id for finding in findings if finding.sites[0].unit in free}
