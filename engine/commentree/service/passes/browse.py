"""`show` outside a pass: the units of some files as they are on disk, with the evidence on them."""

from collections.abc import Sequence

from msgspec import UNSET, Struct, UnsetType

from commentree.checking.evidence import evidence
from commentree.checking.lookup import no_comment_at, place_of, units_at
from commentree.corpus.paths import is_under
from commentree.corpus.workspace import Workspace
from commentree.errors import CommentreeError
from commentree.passes import settings, targets
from commentree.passes.intake import file as intakes
from commentree.passes.intake.matching import IntakeMatcher
from commentree.proof.guard import guards
from commentree.service.passes.shown_units import BaselineFile, Facts, ShownUnit, sources_of

_ID_DIGITS = 8


class Browsed(Struct, kw_only=True):
    root: str
    units: list[ShownUnit]
    more: int
    """How many units the limit left off."""
    warnings: list[str]
    sources: dict[str, BaselineFile] | UnsetType = UNSET


def browse(
    paths: Sequence[str],
    limit: int | None = None,
    intake: str | None = None,
    with_sources: bool = False,
    folder: str = ".",
) -> Browsed:
    """The unprotected units in these files and folders, and the unit at each PATH:LINE."""
    with Workspace(folder) as workspace:
        places = {path: place_of(path, workspace.root, folder) for path in paths}
        whole = {workspace.path_of(path) for path, place in places.items() if not place}
        scope = [*whole, *(workspace.path_of(p.rpartition(":")[0]) for p in paths if places[p])]
        config = settings.config_at(workspace, None, scope)
        rule = config.rule(None)
        found = targets.build(workspace, config, rule, None, scope)
        if lacking := [path for path in scope if found.left_out.get(path) == targets.DELETED]:
            raise CommentreeError(f"{lacking[0]} does not exist", "Check the path.")
        every = [unit for file in found.files.values() for unit in file.units]
        wanted = {u.id for u in found.units() if is_under(u.path, whole)}
        for typed, place in places.items():
            if place and not units_at(place, every):
                raise no_comment_at(typed)
            wanted.update(unit.id for unit in (units_at(place, every) if place else ()))
        units = [unit for unit in every if unit.id in wanted][:limit]
        files = [found.files[path] for path in dict.fromkeys(unit.path for unit in units)]
        loaded = intakes.load(intakes.path_for(workspace, config, intake))
        guarded = guards(
            workspace.reader, files, workspace.at(None, config), {unit.id for unit in units}
        )
        code = workspace.reader.code_of(files)
        escalated = IntakeMatcher(workspace, loaded, None).by_unit(files)
        facts = Facts(
            code,
            escalated,
            evidence(workspace.root, units, rule.name),
            {id_: guard.reason for id_, guard in guarded.items()},
            _ID_DIGITS,
        )
    doubts = [f"{file.path} is degraded: {file.doubt}" for file in files if file.doubt]
    unread = [f"{path} is left out: {why}" for path in scope if (why := found.left_out.get(path))]
    return Browsed(
        root=workspace.root,
        units=[facts.describe(unit) for unit in units],
        more=len(wanted) - len(units),
        warnings=[*config.warnings, *unread, *doubts],
        sources=sources_of(files) if with_sources else UNSET,
    )
