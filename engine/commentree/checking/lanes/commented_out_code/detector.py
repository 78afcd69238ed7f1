"""Code that was switched off by making it a comment.

Version control remembers it, and a reader cannot tell whether it is meant to return. Prose that
happens to parse, formulas, examples and settings on offer are left alone. `--fix` deletes a
comment that is all statements, made of its file's own names, with no remark in it or beside it.
The paragraphs of one block go together or not at all.
"""

import re
from collections.abc import Iterator

from commentree.checking.detector import CommentSet, Lane, Mark
from commentree.checking.lanes.commented_out_code import clauses, fragments, illustrations, remarks
from commentree.checking.lanes.commented_out_code.code_or_prose import CodeOrProse
from commentree.checking.parsed import ParsedFile, ParsedUnit
from commentree.checking.surroundings import lines_of
from commentree.syntax.comments.comment import Comment

_LONGEST = 50_000
_BUILD_OPTION = re.compile(r"# ?(?:undef|define|pragma) .*")
_MAY_BE_CODE = re.compile(r"""[=(;{,]|\+\+|--|<-|\A\s*[#@$a-z]""")
_IMPORT = re.compile(r"(?:import|from|use|using|require|#include)\b")
_SETTING = re.compile(r"[\w.$\[\]\" ]+ = [^(]*")


def _is_setting(line: str, passage: ParsedUnit) -> bool:
    """Whether the line gives a plain value to a name outside any function."""
    return not passage.is_in_function and _SETTING.fullmatch(line) is not None


def _is_on_offer(line: str, passage: ParsedUnit) -> bool:
    """Whether a line under a remark is an option to switch on. A class's own attribute is none."""
    is_attribute = passage.first.owner is not None and "." not in line.partition("=")[0]
    return _is_setting(line, passage) and not is_attribute


def _is_other_value(line: str, passage: ParsedUnit) -> bool:
    """Whether the line offers another plain value for the name that a line beside it sets."""
    target = line.strip().partition("=")[0] + "="
    beside = passage.line_above, passage.line_below
    return bool(_SETTING.fullmatch(line.strip())) and any(b.startswith(target) for b in beside)


def _is_statements(text: str, bare: str, passage: ParsedUnit) -> bool:
    return (
        not _BUILD_OPTION.fullmatch(bare)
        and CodeOrProse(passage).is_code(bare)
        and not illustrations.illustrates(bare, passage)
        and fragments.parses(text, passage.language)
    )


def _is_code(lines: list[str], passage: ParsedUnit) -> bool:
    text, language = "\n".join(lines), passage.language
    if not _MAY_BE_CODE.search(text):
        return False
    may_be_item = lines[0].endswith(",") and lines[-1].endswith(",")
    is_prose = remarks.opens_as_prose(lines[0], language)
    if is_prose and not may_be_item:
        return False
    bare = fragments.skeleton(text, language)
    if passage.first.placement == "standalone" and clauses.is_clause(bare, passage):
        return True
    asides = fragments.comments_in(text, language) if "\n" not in bare else []
    if is_prose or any(map(remarks.keeps_on_purpose, asides)):
        return False
    return _is_statements(text, bare, passage)


def _dead_lines(lines: list[str], passage: ParsedUnit) -> list[str]:
    if clauses.is_element(passage) or clauses.is_field(passage):
        return lines
    if _is_code(lines, passage):
        return lines
    stretches = remarks.beside_remarks(lines, passage.language) if len(lines) > 1 else ()
    dead = next((code for code in stretches if _is_code(code, passage)), [])
    return [] if len(dead) == 1 and _is_on_offer(dead[0], passage) else dead


def _is_plainly_dead(text: str, passage: ParsedUnit, is_native: bool) -> bool:
    """Whether code can hardly be an example, a formula or an option.

    `is_native` says that some paragraph of its block uses a name of the file's live code.
    """
    language, first = passage.language, passage.first
    if clauses.is_element(passage):
        return True
    bare = fragments.skeleton(text, language)
    if _is_other_value(text, passage):
        return False
    if first.placement != "standalone" or fragments.comments_in(text, language):
        return False
    is_item = bare.endswith(",") or clauses.is_field(passage)
    if is_item or passage.around.touches_another(passage.comments):
        return False
    if illustrations.is_debugging(bare) or _IMPORT.match(bare):
        return True
    if "\n" not in bare and (first.documents or _is_setting(bare, passage)):
        return False
    return is_native and not illustrations.may_explain(bare, passage)


def _removable(passage: ParsedUnit, dead: list[str]) -> list[Comment]:
    """The comments that hold the code, or none if a remark that is no noise goes with them.

    Noise that is less than sure must not be the title of the code that goes.
    """
    from commentree.checking.lanes.noise import units

    comments = passage.comments
    if len(dead) == passage.body.strip("\n").rstrip().count("\n") + 1:
        return comments
    bodies = [comment.body for comment in comments]
    start = next((i for i in range(len(bodies)) if bodies[i : i + len(dead)] == dead), None)
    if start is None:
        return []
    end = start + len(dead)
    for remark in comments[:start] + comments[end:]:
        noise = units.judge_line(remark, comments[-1], passage.around)
        is_title = remark.start < comments[start].start and not illustrations.is_debugging(dead[0])
        if noise is None or (is_title and not noise.is_sure):
            return []
    return comments[start:end]


def _may_be_a_piece(body: str) -> bool:
    """Whether a paragraph that does not parse alone may belong to the code beside it."""
    return body.startswith(("  ", "\t")) or body.rstrip().endswith((";", "{", "}"))


def _blocks(passages: list[ParsedUnit], dead: dict[int, list[str]]) -> Iterator[list[ParsedUnit]]:
    """The runs of units that look like code and that only blank lines part."""
    block: list[ParsedUnit] = []
    for passage in passages:
        if passage.index not in dead and not _may_be_a_piece(passage.body):
            continue
        last = block[-1].comments[-1] if block else None
        if last and (last.next != passage.first.start or last.placement != "standalone"):
            yield block
            block = []
        block.append(passage)
    yield block


def _find_dead(passages: list[ParsedUnit], above: dict[int, Comment]) -> dict[int, list[str]]:
    """The lines of code in each unit that has some, by its index."""
    found = {}
    for passage in passages:
        lead = above.get(passage.first.start)
        if lead and remarks.follows_introduction(passage.first, lead):
            continue
        dead = _dead_lines(passage.body.strip("\n").rstrip().split("\n"), passage)
        if any(map(str.strip, dead)):
            found[passage.index] = dead
    return found


def _examine(subject: ParsedFile, passages: list[ParsedUnit]) -> Iterator[Mark]:
    passages = [
        p for p in passages if p.first.marker.kind in ("line", "block") and len(p.body) <= _LONGEST
    ]
    above = {group[-1].next: group[-1] for group in subject.groups}
    dead = _find_dead(passages, above)
    for block in _blocks(passages, dead) if dead else ():
        first = block[0].first
        texts = [(p, "\n".join(dead[p.index])) for p in block if p.index in dead]
        is_native = any(
            illustrations.uses_own_names(fragments.skeleton(text, p.language), p)
            for p, text in texts
        )
        going = {
            p.index: _removable(p, dead[p.index])
            for p, text in texts
            if _is_plainly_dead(text, p, is_native)
        }
        # A remark above the block may say why it is kept, and would be left without its subject.
        lead = above.get(first.start)
        is_held = subject.around.must_stay(first) or (lead and remarks.may_introduce(lead))
        is_fixable = not is_held and all(going.get(passage.index) for passage in block)
        whole = CommentSet(block[0].index, len(block)) if is_fixable and len(block) > 1 else None
        for passage, _ in texts:
            count = sum(bool(line.strip()) for line in dead[passage.index])
            size = "a line" if count == 1 else f"{count} lines"
            yield Mark(
                passage.index,
                "the comment is code",
                f"The comment holds {size} of code. Restore it or delete it.",
                removable_lines=lines_of(going[passage.index]) if is_fixable else (),
                part_of=whole,
            )


LANE = Lane(name="commented-out-code", tier="heuristic", examine=_examine, knows=fragments.is_known)
