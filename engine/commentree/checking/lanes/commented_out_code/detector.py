"""Marks the units that hold code, and decides which of their lines `--fix` may remove."""

import re
from collections.abc import Iterator

from commentree.checking.detector import Detector, Mark
from commentree.checking.findings import CommentSet
from commentree.checking.lanes.commented_out_code import clauses, fragments, illustrations, remarks
from commentree.checking.lanes.commented_out_code.finding import SETTING, dead_lines, is_setting
from commentree.checking.parsed import ParsedFile, ParsedUnit
from commentree.checking.surroundings import lines_of
from commentree.syntax.comments.comment import Comment

_ARITHMETIC = re.compile(r" (?:[-+*/%^&|]|<<|>>)=? ")
_IMPORT = re.compile(r"(?:import|from|use|using|require|#include)\b")


def _is_other_value(line: str, unit: ParsedUnit) -> bool:
    """Whether the line offers another plain value for the name that a line beside it sets."""
    target = line.strip().partition("=")[0] + "="
    beside = unit.line_above, unit.line_below
    return bool(SETTING.fullmatch(line.strip())) and any(b.startswith(target) for b in beside)


def _is_plainly_dead(text: str, unit: ParsedUnit, is_native: bool) -> bool:
    """Whether code can hardly be an example, a formula or an option.

    `is_native` says that some paragraph of its block uses a name of the file's live code.
    """
    language, first = unit.language, unit.first
    if clauses.is_element(unit):
        return True
    bare = fragments.skeleton(text, language)
    if _is_other_value(text, unit):
        return False
    if first.placement != "standalone" or fragments.comments_in(text, language):
        return False
    is_item = bare.endswith(",") or clauses.is_field(unit)
    if is_item or unit.around.touches_another(unit.comments):
        return False
    if illustrations.is_debugging(bare) or _IMPORT.match(bare):
        return True
    may_be_formula = _ARITHMETIC.search(bare) or first.marker.kind == "block"
    if "\n" not in bare and (first.documents or may_be_formula or is_setting(bare, unit)):
        return False
    return is_native and not illustrations.may_explain(bare, unit)


def _removable(unit: ParsedUnit, dead: list[str]) -> list[Comment]:
    """The comments that hold the code, or none if a remark that is no noise goes with them.

    Noise that is less than sure must not be the title of the code that goes.
    """
    from commentree.checking.lanes.noise import judging

    comments = unit.comments
    if len(dead) == unit.body.strip("\n").rstrip().count("\n") + 1:
        return comments
    bodies = [comment.body for comment in comments]
    start = next((i for i in range(len(bodies)) if bodies[i : i + len(dead)] == dead), None)
    if start is None:
        return []
    end = start + len(dead)
    for remark in comments[:start] + comments[end:]:
        noise = judging.judge_line(remark, comments[-1], unit.around)
        is_title = remark.start < comments[start].start and not illustrations.is_debugging(dead[0])
        if noise is None or (is_title and not noise.is_sure):
            return []
    return comments[start:end]


def _may_be_a_piece(body: str) -> bool:
    """Whether a paragraph that does not parse alone may belong to the code beside it."""
    return body.startswith(("  ", "\t")) or body.rstrip().endswith((";", "{", "}"))


def _blocks(units: list[ParsedUnit], dead: dict[int, list[str]]) -> Iterator[list[ParsedUnit]]:
    """The runs of units that look like code and that only blank lines part."""
    block: list[ParsedUnit] = []
    for unit in units:
        if unit.index not in dead and not _may_be_a_piece(unit.body):
            continue
        last = block[-1].comments[-1] if block else None
        if last and (last.next != unit.first.start or last.placement != "standalone"):
            yield block
            block = []
        block.append(unit)
    yield block


def _going(block: list[ParsedUnit], dead: dict[int, list[str]]) -> dict[int, list[Comment]]:
    """For each unit of a block, the comments that could go with its code. It may have none."""
    first, around = block[0].first, block[0].around
    texts = [(unit, "\n".join(dead[unit.index])) for unit in block if unit.index in dead]
    going: dict[int, list[Comment]] = {unit.index: [] for unit in block}
    # A remark above the block may say why it is kept, and would be left without its subject.
    lead = around.comment_before(first)
    if around.must_stay(first) or (lead and remarks.may_introduce(lead)):
        return going
    is_native = any(
        illustrations.uses_own_names(fragments.skeleton(text, unit.language), unit)
        for unit, text in texts
    )
    return going | {
        unit.index: _removable(unit, dead[unit.index])
        for unit, text in texts
        if _is_plainly_dead(text, unit, is_native)
    }


def _examine(file: ParsedFile, units: list[ParsedUnit]) -> Iterator[Mark]:
    """A block is a set, and so are all the blocks of one function, which may need each other."""
    units = [unit for unit in units if unit.first.marker.kind in ("line", "block")]
    dead = {unit.index: lines for unit in units if (lines := dead_lines(unit))}
    sets: dict[str | int | None, dict[int, list[Comment]]] = {}
    for block in _blocks(units, dead) if dead else ():
        if any(unit.index in dead for unit in block):
            head = block[0]
            key = head.first.symbol if head.is_in_function else head.index
            sets.setdefault(key, {}).update(_going(block, dead))
    for going in sets.values():
        can_go = all(going.values())
        whole = CommentSet(min(going), len(going)) if can_go and len(going) > 1 else None
        for index in filter(dead.__contains__, going):
            count = sum(bool(line.strip()) for line in dead[index])
            size = "a line" if count == 1 else f"{count} lines"
            yield Mark(
                index,
                "the comment is code",
                f"The comment holds {size} of code that is switched off.",
                removable_lines=lines_of(going[index]) if can_go else (),
                part_of=whole,
            )


DETECTOR = Detector(_examine, knows=fragments.is_known)
