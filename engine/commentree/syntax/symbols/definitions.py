"""Definitions: functions, types, values and scopes, with their dotted names."""

import re
from typing import Literal

from msgspec import Struct
from tree_sitter import Node

from commentree.regexes import compiled
from commentree.syntax.languages.language import Language
from commentree.syntax.spans import skip_space

Role = Literal["function", "type", "value", "scope"]
ROLES: dict[str, Role] = {
    "definition.function": "function",
    "definition.type": "type",
    "definition.value": "value",
    "definition.scope": "scope",
}
_TEMPLATE_ARGUMENTS = compiled(r"<[^<>]*+(?:<[^<>]*+>[^<>]*+)*+>(?=\s*::)")
_PATH_SEPARATOR = re.compile(r"\s*(?:::|[:\\])\s*(?=[\w~])|\s+")


class Definition(Struct, eq=False):
    language: Language
    role: Role
    name: str
    """The name is dotted once `nest` has run."""
    start: int
    end: int
    name_start: int
    head: int
    """Where its decorators, attributes or `export` start."""
    public: bool
    """Its modifiers and those around it make it public. `syntax.interface` has the last word."""
    documented: bool = False
    maybe_local: bool = False
    """Inside a function or a value it is a local variable, and no definition."""
    parent: "Definition | None" = None
    declared_public: bool = False
    """Its own modifiers make it public, whatever is around it. `nest` sets this."""

    @property
    def own_name(self) -> str:
        """The name without those of the definitions around it."""
        return self.name.rpartition(".")[2]


def define(
    language: Language, view: bytes, role: Role, node: Node, names: list[Node], public: bool
) -> Definition:
    spans = sorted([name.byte_range for name in names])
    name = ".".join([view[start:end].decode().strip("\"'`: \t\n") for start, end in spans])
    if not name.isidentifier():
        name = _TEMPLATE_ARGUMENTS.sub("", name)
        name = _PATH_SEPARATOR.sub(lambda match: " " if match[0].isspace() else ".", name)
    start = skip_space(view, node.start_byte)
    return Definition(language, role, name, start, node.end_byte, spans[-1][0], start, public)


def nest(definitions: list[Definition]) -> None:
    """Sort the definitions, drop locals, and qualify each name by the definition around it."""
    ordered = sorted(definitions, key=lambda definition: (definition.start, -definition.end))
    definitions.clear()
    stack: list[Definition] = []
    for definition in ordered:
        definition.declared_public = definition.public
        while stack and stack[-1].end <= definition.start:
            stack.pop()
        if stack:
            if definition.maybe_local and stack[-1].role in ("function", "value"):
                continue
            parent = definition.parent = stack[-1]
            definition.name = f"{parent.name}.{definition.name}"
            definition.public &= parent.public and parent.role != "function"
        stack.append(definition)
        definitions.append(definition)
