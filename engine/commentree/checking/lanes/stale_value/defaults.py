"""Documented defaults that the signature, or the definition's own initial value, contradicts."""

import re
from collections.abc import Iterator

from commentree.checking.detector import Mark
from commentree.checking.lanes.stale_value import literals
from commentree.checking.lanes.stale_value.notes import wrong_default
from commentree.checking.lanes.stale_value.statement import statement_of
from commentree.checking.parsed import ParsedFile, ParsedUnit
from commentree.checking.words import signatures
from commentree.regexes import compiled, lazy_regex
from commentree.syntax.symbols.definitions import Definition

_ANNOTATION = r"(?:\??:(?:[^=,()\[\]\n]|\[(?:[^\[\]\n]|\[[^\[\]\n]*\])*\])*+)?"
_PARAMETER = lazy_regex(
    rf"(?<![\w.])(\w+)\s*{_ANNOTATION}(?<![=!<>])=\s*({literals.IN_CODE})\s*(?=[,#]|//|\Z)"
)
_IN_BRACKETS = lazy_regex(rf"\[(\w+) ?= ?({literals.IN_CODE})\]")
_BINDING = lazy_regex(rf"(?:#define \w+\s+|[^=(]*= *)(?P<value>{literals.IN_CODE}) *[,;]?")
_NEXT_ENTRY = lazy_regex(r"\s*(?:$|[:@\\]\w+ |<\w+ name|</param|[-*] |[\w.]+ ?(?:\(.*\))?: )")


def _entry(body: str, name: str) -> str:
    """What the documentation's list of parameters says about one of them."""
    opening = name in body and compiled(
        rf"""(?mx) ^([ \t]*) (?: :param\ (?:[^:\n]*\ )? {name}: | {name}\ ?(?:\(.*\))?\ ?:
        | [@\\]param \S*\ + (?: \{{.*?\}}\ + | \S+\ +(?=\$) )? [\[$]? {name} (?![\w.])
        | <param\ name="{name}"> | -\ Parameter\ {name}: ) .*"""
    ).search(body)
    if not opening:
        return ""
    lines, is_tag = [opening[0]], opening[0].lstrip()[0] in "@\\<"
    for line in body[opening.end() :].split("\n")[1:]:
        is_deeper = len(line) - len(line.lstrip()) > len(opening[1])
        opens_another = _NEXT_ENTRY.match(line) and "efault" not in line.partition(":")[0]
        if opens_another or not (is_tag or is_deeper) or line.lstrip().startswith("@"):
            break
        lines.append(line)
    return "\n".join(lines)


def _first_wrong(stated: list[str], coded: str) -> str | None:
    return stated[0] if stated and all(literals.contradicts(s, coded) for s in stated) else None


def of_parameters(file: ParsedFile, unit: ParsedUnit, owner: Definition) -> Iterator[Mark]:
    view = file.analysis.source.view
    starts = signatures.name_starts(view, owner)
    for name, coded in _PARAMETER.findall(signatures.written(view, starts[0]) if starts else ""):
        if not (entry := _entry(unit.body, name)):
            continue
        in_brackets = [value for key, value in _IN_BRACKETS.findall(entry) if key == name]
        if stated := _first_wrong(in_brackets or list(literals.stated_defaults(entry)), coded):
            yield wrong_default(unit.index, name, stated, coded, is_fact=True)


def of_value(file: ParsedFile, unit: ParsedUnit, stated: str) -> Iterator[Mark]:
    """A setting's comment may give the default that it overrides, so only a definition counts."""
    owner, statement = unit.first.owner, statement_of(file, unit)
    binding = _BINDING.fullmatch(statement)
    if binding is None:
        return
    target = statement[: binding.start("value")]
    name = (re.findall(r"\w+", re.sub(r":.*", "", target)) or [""])[-1]
    is_field = owner and unit.first.documents and owner.parent and owner.parent.role == "type"
    is_default = "default" in target.lower().removeprefix("export default")
    if (is_default or is_field) and literals.contradicts(stated, binding["value"]):
        is_fact = is_default or "@default" in unit.body
        yield wrong_default(unit.index, name, stated, binding["value"], is_fact)
