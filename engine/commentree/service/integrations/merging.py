"""Adds to a JSON, YAML or TOML file, so that its layout and comments stay."""

import contextlib
import json
import re
import textwrap
from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any

import tomlkit
import yaml

from commentree.syntax.languages import catalog

if TYPE_CHECKING:
    from tree_sitter import Node


def _members(node: "Node") -> list["Node"]:
    return [child for child in node.named_children if child.type != "comment"]


def _top(data: bytes) -> "Node":
    from commentree.syntax.parsing.grammar import grammar_of

    # The grammar lacks the sign in 1e+5. A digit in its place keeps the offsets.
    unsigned = re.sub(rb"(?<=\d[eE])\+", b"0", data)
    document = grammar_of(catalog.load("json")).parse(unsigned).root_node
    if (place := document).has_error:
        while faulty := [child for child in place.children if child.has_error]:
            place = faulty[0]
        line = place.start_point.row + 1
        said = (place.text or b"").decode().partition("\n")[0][:20]
        if said == "," and data[place.end_byte :].lstrip().startswith((b"}", b"]")):
            raise ValueError(f"line {line} has a trailing comma, which JSON does not allow")
        raise ValueError(f"it is not JSON at line {line}" + f", at {said!r}" * bool(said))
    if [node.type for node in _members(document)] != ["object"]:
        raise ValueError("it is not one JSON object")
    return _members(document)[0]


def _value_at(node: "Node", key: str) -> "Node | None":
    if node.type != "object":
        raise ValueError(f"{key!r} has no object to stand in")
    values = {json.loads(_members(p)[0].text or ""): _members(p)[1] for p in _members(node)}
    return values.get(key)


def _strings(node: "Node") -> Iterator[str]:
    if node.type == "string":
        yield json.loads(node.text or "")
    else:
        for child in node.named_children:
            yield from _strings(child)


def strings_at(text: str, keys: Sequence[str]) -> list[str]:
    """All strings in the JSON value that the keys lead to. Raises ValueError."""
    node: Node | None = _top(text.encode())
    for key in keys:
        node = node and _value_at(node, key)
    return list(_strings(node)) if node else []


def _indent_at(data: bytes, offset: int) -> str:
    line = data[data.rfind(b"\n", 0, offset) + 1 : offset]
    return line[: len(line) - len(line.lstrip())].decode()


def with_json(text: str, keys: Sequence[str], value: Any) -> str:
    """Set a key that is missing, or append the one item of `value` to the key's array.

    Raises ValueError.
    """
    data, missing = text.encode(), list(keys)
    node = _top(data)
    while missing and (inner := _value_at(node, missing[0])):
        node, missing = inner, missing[1:]
    if not missing and (node.type != "array" or not isinstance(value, list)):
        raise ValueError(f"{keys[-1]!r} has a value that cannot be added to")
    for key in reversed(missing):
        value = {key: value}
    step = found[1] if (found := re.search(r'\n([ \t]+)"', text)) else "  "
    outer, members = _indent_at(data, node.start_byte), _members(node)
    added = textwrap.indent(json.dumps(value, indent=step)[2:-2], outer)
    end = len(data[: node.end_byte - 1].rstrip())
    comma = members[-1].end_byte if members else end
    inserted = f"\n{added}\n{outer}".replace("\n", _newline(text)).encode()
    head = data[:comma] + (b"," if members else b"") + data[comma:end]
    return (head + inserted + data[node.end_byte - 1 :]).decode()


def _newline(text: str) -> str:
    return "\r\n" if "\r\n" in text else "\n"


class _IndentsLists(yaml.SafeDumper):
    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow, indentless=False)


def yaml_list(text: str, key: str) -> list[Any]:
    """The list at a top-level key, which may be missing. Raises ValueError."""
    try:
        document = yaml.safe_load(text)
    except yaml.YAMLError as error:
        raise ValueError(f"it is not YAML: {' '.join(str(error).split())}") from error
    return _list_at(document or {}, key)


def toml_list(text: str, key: str) -> list[Any]:
    """The list at a top-level key, which may be missing. Raises ValueError."""
    return _list_at(tomlkit.parse(text).unwrap(), key)


def _list_at(document: object, key: str) -> list[Any]:
    if not isinstance(document, dict) or not isinstance(found := document.get(key) or [], list):
        raise ValueError(f"{key!r} is not a list at its top level")
    return found


def with_yaml_item(text: str, key: str, item: Mapping[str, Any]) -> str:
    """Put an item first in the list at a top-level key. Raises ValueError.

    The parser only says where. Writing a document out again would change its layout.
    """
    wanted, newline = [item, *yaml_list(text, key)], _newline(text)
    if text and not text.endswith("\n"):
        text += newline
    top = yaml.compose(text, yaml.SafeLoader)
    pairs = top.value if isinstance(top, yaml.MappingNode) else []
    name, value = next((pair for pair in pairs if pair[0].value == key), (None, None))
    if name is None or value is None:
        end, margin = (top.end_mark.index, top.start_mark.column) if top else (len(text), 0)
        return with_yaml_item(f"{text[:end]}{' ' * margin}{key}:{newline}{text[end:]}", key, item)
    if wanted[1:]:
        indent = value.start_mark.column
    else:
        indent = name.start_mark.column + 2
        text = text[: name.end_mark.index] + ":" + text[value.end_mark.index :]
    lines = yaml.dump([item], Dumper=_IndentsLists, sort_keys=False, default_flow_style=None)
    added = textwrap.indent(lines, " " * indent).replace("\n", newline)
    below = text.index("\n", name.end_mark.index) + 1
    merged = text[:below] + added + text[below:]
    with contextlib.suppress(ValueError):
        if yaml_list(merged, key) == wanted:
            return merged
    raise ValueError(f"{key!r} is not a list with one item below the other")


def with_toml(text: str, key: str, value: str) -> str:
    """Set a top-level key. Raises ValueError."""
    document = tomlkit.parse(text)
    document[key] = value
    return _dumped(document, text)


def _dumped(document: tomlkit.TOMLDocument, former: str) -> str:
    return tomlkit.dumps(document).replace("\r\n", "\n").replace("\n", _newline(former))


def with_toml_item(text: str, key: str, item: Mapping[str, Any]) -> str:
    """Put an item last in the list at a top-level key. Raises ValueError."""
    document = tomlkit.parse(text)
    document.setdefault(key, tomlkit.aot()).append(item)
    return _dumped(document, text)
