"""The code in a file that is handed a definition's docs: decorators, bases, calls and macros."""

import re
from bisect import bisect_right
from functools import cached_property

from commentree.proof.guard.calls import MacroCall, handed_over, macro_calls
from commentree.proof.guard.rules import rulebook
from commentree.regexes import compiled
from commentree.syntax.analysis import Analysis
from commentree.syntax.comments.comment import Comment
from commentree.syntax.rules.patterns import code_regex, text_regex
from commentree.syntax.symbols.definitions import Definition

_BASES = compiled(rb"\w+\s*(?:\[[^\]]*+\])?\(((?:[^()]++|\([^()]*+\))*+)\)")
_ARGUMENTS = compiled(r"\[(?:[^\[\]]++|\[[^\[\]]*+\])*+\]|\([^()]*+\)|metaclass\s*=")
_LONGEST_HEAD, _DEEPEST = 4000, 20


def own_name(dotted: str) -> str:
    return dotted.rpartition(".")[2]


class Readers:
    """Says what may read each doc comment and docstring of one file."""

    def __init__(self, analysis: Analysis, code: bytes) -> None:
        self._definitions, self._code = analysis.definitions, code
        self._wrappers: dict[Definition, str | None] = {}

    def reason(self, comment: Comment) -> str | None:
        language = comment.marker.language.name
        owner = comment.owner if comment.documents else None
        reader = self._macro_around(comment) if language == "rust" else None
        if not owner and not comment.marker.inner:
            end = self._code.find(b"\n", comment.next, comment.next + _LONGEST_HEAD)
            reader = reader or self._wrapper_in(language, comment.next, end)
        reader = reader or self._wrapper_around(comment.owner)
        if owner and language == "python":
            reader = reader or self._python_reader(owner)
        return reader and f"{reader} may read it"

    def _wrapper_around(self, owner: Definition | None) -> str | None:
        """The wrapper of the definition, or of a type around it, as a derive covers the fields."""
        for _ in range(_DEEPEST):
            if not owner:
                break
            if owner not in self._wrappers:
                language = owner.language.name
                self._wrappers[owner] = self._wrapper_in(language, owner.head, owner.name_start)
            if found := self._wrappers[owner]:
                return found
            owner = owner.parent if owner.parent and owner.parent.role != "function" else None
        return None

    def _wrapper_in(self, language: str, start: int, end: int) -> str | None:
        head = self._code[start : max(start, end)]
        for wrapper in (each for each in rulebook().wrapper if each.serves(language)):
            for names in code_regex(wrapper.pattern).findall(head):
                for name in re.sub(r"\s", "", names.decode()).split(","):
                    if name and not text_regex(wrapper.inert).fullmatch(name):
                        return wrapper.noun.replace("{}", name)
        return None

    def _macro_around(self, comment: Comment) -> str | None:
        index = bisect_right(self._macros, comment.start, key=lambda call: call.start) - 1
        if index >= 0 and comment.start < self._macros[index].end:
            return f"the macro {self._macros[index].name}!"
        return None

    def _python_reader(self, owner: Definition) -> str | None:
        name, parent = owner.own_name, owner.parent
        if base := self._bases.get(owner):
            return f"the base class {base}"
        is_method = parent is not None and parent.role == "type"
        if parent and parent in self._bases and text_regex("<HANDLER>").fullmatch(name):
            return f"the base class {self._bases[parent]}"
        is_named = not is_method or f"{name}." in self._receivers
        receiver = self._receivers.get(name) if is_named else None
        if parent and is_method and not receiver:
            receiver = self._receivers.get(f"{parent.own_name}.")
        return receiver

    @cached_property
    def _macros(self) -> list[MacroCall]:
        return list(macro_calls(self._code))

    @cached_property
    def _bases(self) -> dict[Definition, str]:
        """For each class that has one, a base that is neither inert nor plain in this file."""
        found: dict[Definition, str] = {}
        plain: set[str] = set()
        for definition in (each for each in self._definitions if each.role == "type"):
            match = _BASES.match(self._code, definition.name_start, definition.end)
            listed = _ARGUMENTS.sub("", match[1].decode()).split(",") if match else []
            for base in filter(None, map(str.strip, listed)):
                is_inert = base in plain or text_regex("<INERT_BASE>").fullmatch(own_name(base))
                if not is_inert and "=" not in base:
                    found.setdefault(definition, base)
            if definition not in found:
                plain.add(definition.own_name)
        return found

    @cached_property
    def _receivers(self) -> dict[str, str]:
        """What each name is handed to. With a final dot, a name stands for a class's methods."""
        code, found = self._code.decode(), {}
        for name, callee, key in handed_over(code):
            if callee or key:
                found[name] = (
                    f"{callee}(), which is given {name}," if callee else f"a user of {key}"
                )
            if text_regex("<REGISTERS>").search(callee):
                found[f"{name}."] = found[name]
        for callee, name in text_regex(r"\b(\w++)\((\w++)\(").findall(code):
            if text_regex("<REGISTERS>").search(callee):
                found[name] = found[f"{name}."] = f"{callee}(), which is given {name},"
        return found
