"""Reads a file's interface from its definitions, its comments and its `interface.scm`."""

from collections import defaultdict
from collections.abc import Hashable

from commentree.syntax.analysis import Analysis
from commentree.syntax.interface import declarations, rust
from commentree.syntax.interface.documentation import excuses, hides, marked_by
from commentree.syntax.interface.marks import Marks, marks_of
from commentree.syntax.interface.model import C_FAMILY, Interface, Item
from commentree.syntax.spans import blank
from commentree.syntax.symbols.definitions import Definition

_EACH_FUNCTION = {
    *("apex", "csharp", "d", "java", "kotlin", "nim", "objc", "python", "rust", "scala"),
    *("solidity", "swift"),
}
"""Here every function is a definition. In other languages, all of one name and arity are one."""


def interface_of(analysis: Analysis) -> Interface:
    """The analysis must have found every definition."""
    line_at, is_rust = declarations.line_finder(analysis.source), analysis.language.name == "rust"
    if is_rust:
        analysis = rust.without_wrappers(analysis)
    view, marks = analysis.source.view, marks_of(analysis)
    code = blank(view, [(comment.start, comment.end) for comment in analysis.comments])
    arities = {
        definition: declarations.arity(code, definition) for definition in analysis.definitions
    }
    hidden, excused = (
        set(marked_by(list(filter(does, analysis.comments)), line_at, analysis.definitions))
        for does in (hides, excuses)
    )
    marks.hidden |= hidden
    modules = rust.Modules(analysis, marks) if is_rust else None
    items = []
    public = [each for each in _public(analysis.definitions, marks, arities) if each not in excused]
    for parts in _definitions(public, marks, arities):
        first = next((part for part in parts if part not in marks.body), parts[0])
        items.append(Item(
            first.name, first.role, line_at(first.name_start),
            any(_is_documented(part, marks) for part in parts), arities[first],
            marks.part_of(first),
            *(modules.place_of(first) if modules else ((), ())),
        ))  # fmt: skip
    return Interface(
        analysis.language.name,
        tuple(items),
        tuple(modules.bindings) if modules else (),
        declarations.classes(code, arities) if analysis.language.name == "java" else (),
        declarations.includes(code) if analysis.language.name in C_FAMILY else (),
    )


def _is_documented(definition: Definition, marks: Marks) -> bool:
    return definition.documented or definition in marks.documented


def _identity(definition: Definition, arities: dict[Definition, int]) -> Hashable:
    """What the parts of one definition share."""
    if definition.role == "function" and definition.language.name in _EACH_FUNCTION:
        return definition
    return definition.name, definition.role == "type", arities[definition]


def _public(
    definitions: list[Definition], marks: Marks, arities: dict[Definition, int]
) -> list[Definition]:
    """Those that can be reached from outside the file, in order. Hiding one part hides all."""
    hidden = {_identity(definition, arities) for definition in marks.hidden}
    public: dict[Definition, None] = {}
    for each in definitions:
        if each.parent:
            is_reached = each.parent in public and each.parent.role != "function"
        else:
            spellings = (each.name, f"{each.name}/{arities[each]}")
            is_reached = marks.exports is None or not marks.exports.isdisjoint(spellings)
        is_hidden = each in marks.hidden or (
            each.role != "scope" and _identity(each, arities) in hidden
        )
        if is_reached and not is_hidden and (each.declared_public or each in marks.shown):
            public[each] = None
    return [each for each in public if each.role != "scope"]


def _definitions(
    public: list[Definition], marks: Marks, arities: dict[Definition, int]
) -> list[list[Definition]]:
    """The parts of each definition. The values that lean on their group's comment are one."""
    groups = {
        member: index
        for index, group in enumerate(marks.groups)
        for member in group
        if member.role == "value" and not member.documented
    }
    parts: dict[Hashable, list[Definition]] = defaultdict(list)
    for each in public:
        parts[groups[each] if each in groups else _identity(each, arities)].append(each)
    return list(parts.values())
