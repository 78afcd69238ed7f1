"""A makefile's comments, as GNU Make 4.3 reads them. Recipes and `define` bodies have none."""

import re

from commentree.regexes import compiled
from commentree.syntax.comments.lexers.recursive import RecursiveLexer
from commentree.syntax.reading import Reading

# Autoconf turns a prefix such as `@DEBUG_TRUE@` into nothing, or into `#`.
_LOGICAL_LINE = compiled(rb"(?=.)(?:@\w+_(?:TRUE|FALSE)@)*+((?:[^\n\\]++|\\(?s:.)?)*+)")
_SIGN = re.compile(rb"\\.|\$[^\\]|[#;=]|:{1,3}=|:", re.DOTALL)
_BRACKETS = {b"$(": re.compile(rb"(\()|\)"), b"${": re.compile(rb"(\{)|\}")}
_NOT_ASSIGNED = rb"(?![ \t]*+[:+?!]*+=)"
_CONDITIONAL = re.compile(
    rb"\s*+(?:ifn?eq|ifn?def|if|else|endif|[.!][ \t]*+(?i:if\w*|el\w+|end\w+|for))(?![^\s(#])"
    + _NOT_ASSIGNED
)
_DEFINE = compiled(rb"\s*+(?:(?:override|export|private)\s++)*+define\s" + _NOT_ASSIGNED)
_ENDEF = re.compile(rb"\s*+endef(?![^\s#])")
_RECIPE_PREFIX = re.compile(rb"\s*+\.RECIPEPREFIX\s*+:*+=[ \t]*+([^\s#]?)")
_TWO_PREREQUISITES = re.compile(rb"[^:]*+::?\s*+(?!override|export|private)[^\s=$]++\s++[^\s=:+?!]")
"""After these directives an `=` is part of a name, and assigns nothing."""
_EXPANDS_TO_ANYTHING = re.compile(rb"\$[({][\w-]++[)}]")


class _Make(RecursiveLexer):
    recipe_prefix = b"\t"
    in_rule = maybe_in_rule = False

    def file(self) -> None:
        for match in self.tokens(_LOGICAL_LINE, closed=False):
            line = match[1]
            if self.in_rule and line.startswith(self.recipe_prefix):
                continue
            if self.maybe_in_rule and line.startswith(self.recipe_prefix):
                if b"#" in line:
                    self.lexed.doubts.append((match.start(), "a variable may expand to a rule"))
                continue
            signs = self._read(match)
            if line.lstrip()[:1] in b"#" or _CONDITIONAL.match(line):
                continue
            assigns = any(b"=" in sign for sign in signs) and not _TWO_PREREQUISITES.match(line)
            self.in_rule = signs[:1] == [b":"] and not assigns
            self.maybe_in_rule = not signs and bool(_EXPANDS_TO_ANYTHING.match(line))
            if _DEFINE.match(line):
                self._skip_definition()
            elif prefix := _RECIPE_PREFIX.match(line):
                self.recipe_prefix = prefix[1] or b"\t"

    def _read(self, line: re.Match[bytes]) -> list[bytes]:
        """Note the line's comment, and return the colons and assignment operators before it."""
        signs: list[bytes] = []
        position, end = line.span(1)
        while match := _SIGN.search(self.view, position, end):
            sign, position = match[0], match.end()
            if sign == b"#":
                self.lexed.comments.append((match.start(), end))
                break
            if sign == b";" and signs[:1] == [b":"]:
                break
            if sign in _BRACKETS:
                position = self._reference_end(_BRACKETS[sign], position, end)
            elif sign[0] in b":=":
                signs.append(sign)
        return signs

    def _reference_end(self, brackets: re.Pattern[bytes], start: int, end: int) -> int:
        depth = 1
        for match in brackets.finditer(self.view, start, end):
            depth += 1 if match[1] else -1
            if not depth:
                return match.end()
        if self.view.find(b"#", start, end) >= 0:
            self.lexed.doubts.append((start, "a variable reference is never closed"))
        return end

    def _skip_definition(self) -> None:
        depth = 1
        for match in self.tokens(_LOGICAL_LINE):
            if not match[1].startswith(self.recipe_prefix):
                depth += (match[1].split()[:1] == [b"define"]) - bool(_ENDEF.match(match[1]))
            if not depth:
                self._read(match)
                return


def lex(view: bytes) -> Reading:
    return _Make(view).lex()
