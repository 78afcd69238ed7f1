"""The modules and `use` declarations of a Rust file, which decide what its crate exports."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from commentree.syntax.analysis import Analysis, analyse
from commentree.syntax.interface.marks import Marks
from commentree.syntax.interface.model import Binding, Names
from commentree.syntax.parsing.grammar import grammar_of
from commentree.syntax.spans import Span, blank, starting_outside
from commentree.syntax.symbols.definitions import Definition

_MOST_WRAPPERS, _DEEPEST = 3, 64
_WORD = re.compile(r"(?:r#)?(\w+|\*)")
_TYPE_PATH = re.compile(r"(?:dyn\s+)?([\w\s:#]*)")
_PATH_ATTRIBUTE = re.compile(r'\bpath\s*=\s*"([^"]+)"')
_DECLARES = re.compile(rb"\b(?:pub|mod|use|impl|struct|enum)\b")


def _text(node: Node | None) -> str:
    return (node.text or b"").decode(errors="replace") if node else ""


def _members(body: Node, module: Names = ()) -> Iterator[tuple[Names, Node]]:
    """Each item of a file or of its inline modules, with the modules around it."""
    for node in body.named_children:
        yield module, node
        inner = node.child_by_field_name("body")
        if inner and node.type == "foreign_mod_item":
            yield from ((module, each) for each in inner.named_children)
        elif inner and node.type == "mod_item" and len(module) < _DEEPEST:
            yield from _members(inner, (*module, *_path(node.child_by_field_name("name"))))


def _path(node: Node | None) -> Names:
    return tuple(_WORD.findall(_text(node)))


def _attributes(node: Node) -> Iterator[str]:
    before = node.prev_named_sibling
    while before and (before.type == "attribute_item" or before.is_extra):
        yield "" if before.is_extra else _text(before)
        before = before.prev_named_sibling


def without_wrappers(analysis: Analysis) -> Analysis:
    """The file with the items that macros such as `cfg_if!` wrap laid open, at the same offsets."""
    for _ in range(_MOST_WRAPPERS):
        analysis.symbols.attach()
        members = [node for _, _, root in analysis.symbols.trees for _, node in _members(root)]
        if not (spans := [span for node in members for span in _wrapping(analysis, node)]):
            break
        text = blank(analysis.source.view, spans)
        analysis = analyse(text, analysis.language, detail="everything", decoded=True)
    return analysis


def _wrapping(analysis: Analysis, node: Node) -> list[Span]:
    """The parts of a macro's call that are not the items in its braces. None if it has no items."""
    if node.type != "macro_invocation" or any(_attributes(node)):
        return []
    tokens = node.children[-1]
    is_choice = _text(node.child_by_field_name("macro")).endswith("cfg_if")
    blocks = [b for b in (tokens.children if is_choice else [tokens]) if _text(b).startswith("{")]
    parse, edges = grammar_of(analysis.language).parse, [node.start_byte]
    for block in blocks:
        items = (block.text or b"")[1:-1]
        if _DECLARES.search(items) and not parse(items).root_node.has_error:
            edges += [block.start_byte + 1, block.end_byte - 1]
    return list(zip(edges[::2], [*edges[1::2], node.end_byte], strict=True)) if edges[1:] else []


def _imports(node: Node, prefix: Names = ()) -> Iterator[tuple[str, Names]]:
    """Each name that the argument of a `use` brings in, with its path."""
    path = (*prefix, *_path(node.child_by_field_name("path")))
    if node.type in ("use_list", "scoped_use_list"):
        listed = node.child_by_field_name("list") or node
        for child in listed.named_children if len(path) < _DEEPEST else ():
            yield from () if child.is_extra else _imports(child, path)
        return
    alias = _path(node.child_by_field_name("alias"))
    path = path if alias else (*prefix, *_path(node))
    path = path[:-1] if path[1:] and path[-1] == "self" else path
    if path:
        yield (alias or path)[-1], path[:-1] if path[-1] == "*" else path


class Modules:
    """The names that a file's modules bind, and where each of its definitions stands."""

    def __init__(self, analysis: Analysis, marks: Marks) -> None:
        self.bindings: list[Binding] = []
        self._places: dict[int, tuple[Names, Names]] = {}
        self._exported_macros = marks.shown
        members = {
            node.byte_range: (module, node)
            for _, _, root in analysis.symbols.trees
            for module, node in _members(root)
        }
        hidden = {definition.start for definition in marks.hidden}
        shipped = set(starting_outside(list(members), marks.tests))
        for span, (module, node) in members.items():
            self._add(module, node, span not in shipped, node.start_byte in hidden)

    def _add(self, module: Names, node: Node, is_test: bool, is_hidden: bool) -> None:
        is_public = not is_test and _text(node.child(0)) == "pub"
        name = "".join(_path(node.child_by_field_name("name")))
        if node.type == "use_declaration" and (argument := node.child_by_field_name("argument")):
            self.bindings += [
                Binding("use", module, alias, is_public, target=path)
                for alias, path in _imports(argument)
            ]
        elif node.type == "impl_item":
            own_type = _TYPE_PATH.findall(_text(node.child_by_field_name("type")))[0]
            self._places[node.start_byte] = module, tuple(_WORD.findall(own_type))
        elif node.type == "mod_item" and node.child_by_field_name("body"):
            self.bindings.append(Binding("inline module", module, name, is_public))
        elif node.type == "mod_item":
            files = tuple(_PATH_ATTRIBUTE.findall(" ".join(_attributes(node))))
            binding = Binding("module", module, name, is_public, is_hidden, files, is_test)
            self.bindings.append(binding)
        elif name and node.type != "extern_crate_declaration":
            self._places[node.start_byte] = module, (name,)
            if is_public or node.type != "function_item":
                self.bindings.append(Binding("item", module, name, is_public, is_hidden))

    def place_of(self, definition: Definition) -> tuple[Names, Names]:
        """The `module` and the `through` of a definition's `Item`."""
        outer: Definition | None = None if definition in self._exported_macros else definition
        while outer and outer.start not in self._places:
            outer = outer.parent
        return self._places[outer.start] if outer else ((), ())
