"""Finds the lines of a unit that are code."""

import re

from commentree.checking.lanes.commented_out_code import clauses, fragments, illustrations, remarks
from commentree.checking.lanes.commented_out_code.code_or_prose import CodeOrProse
from commentree.checking.lanes.noise.placeholders import has_placeholder
from commentree.checking.parsed import ParsedUnit

_LONGEST = 50_000
_BUILD_OPTION = re.compile(r"# ?(?:undef|define|pragma) .*")
_MAY_BE_CODE = re.compile(r"""[=(;{,]|\+\+|--|<-|\A\s*[#@$a-z]""")
SETTING = re.compile(r"[\w.$\[\]\" ]+ = [^(]*")


def is_setting(line: str, unit: ParsedUnit) -> bool:
    """Whether the line gives a plain value to a name outside any function."""
    return not unit.is_in_function and SETTING.fullmatch(line) is not None


def _is_on_offer(line: str, unit: ParsedUnit) -> bool:
    """Whether a line under a remark is an option to switch on. A class's own attribute is none."""
    is_attribute = unit.first.owner is not None and "." not in line.partition("=")[0]
    return is_setting(line, unit) and not is_attribute


def _is_statements(text: str, bare: str, unit: ParsedUnit) -> bool:
    return (
        not _BUILD_OPTION.fullmatch(bare)
        and CodeOrProse(unit).is_code(bare)
        and not illustrations.illustrates(bare, unit)
        and fragments.parses(text, unit.language)
    )


def _is_code(lines: list[str], unit: ParsedUnit) -> bool:
    text, language = "\n".join(lines), unit.language
    if not _MAY_BE_CODE.search(text):
        return False
    may_be_item = lines[0].endswith(",") and lines[-1].endswith(",")
    is_prose = remarks.opens_as_prose(lines[0], language)
    if is_prose and not may_be_item:
        return False
    bare = fragments.skeleton(text, language)
    if unit.first.placement == "standalone" and clauses.is_clause(bare, unit):
        return True
    asides = fragments.comments_in(text, language) if "\n" not in bare else []
    if is_prose or any(map(remarks.keeps_on_purpose, asides)):
        return False
    return _is_statements(text, bare, unit)


def _code_among(lines: list[str], unit: ParsedUnit) -> list[str]:
    if clauses.is_element(unit) or clauses.is_field(unit):
        return lines
    if _is_code(lines, unit):
        return lines
    stretches = remarks.beside_remarks(lines, unit.language) if len(lines) > 1 else ()
    dead = next((code for code in stretches if _is_code(code, unit)), [])
    return [] if len(dead) == 1 and _is_on_offer(dead[0], unit) else dead


def dead_lines(unit: ParsedUnit) -> list[str]:
    """The lines of a unit that are switched-off code. An example and a placeholder have none."""
    first, lead = unit.first, unit.around.comment_before(unit.first)
    if first.marker.kind not in ("line", "block") or len(unit.body) > _LONGEST:
        return []
    if lead and remarks.follows_introduction(first, lead):
        return []
    dead = _code_among(unit.body.strip("\n").rstrip().split("\n"), unit)
    is_code = any(map(str.strip, dead)) and not has_placeholder(unit.comments, unit.around)
    return dead if is_code else []
