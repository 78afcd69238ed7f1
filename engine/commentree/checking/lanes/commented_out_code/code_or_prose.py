"""Tells code from the prose, labels and formulas that happen to parse."""

import re

from commentree.checking.parsed import ParsedUnit
from commentree.checking.words.vocabulary import NAME, is_code_shaped, keywords
from commentree.english import word_list
from commentree.regexes import lazy_regex

_ENGLISH = word_list("prose-words")
_MATHEMATICS = word_list("mathematics")
_TAGS = word_list("task-tags")
_IMPORTS = ("import", "from")
_LABEL_REACH = 5

_ONLY_WORDS = lazy_regex(r"(?:[\w\s.,/]|-(?!-))+;?")
_JOINED_WORDS = lazy_regex(r"[A-Za-z][-/][A-Za-z]|\.\Z")
_STRUCTURED = lazy_regex(r"[;{:(\[,=]\s*\n|\n\s*[.?]|\n.*[;}]\Z")
_ENDS_AS_CODE = lazy_regex(r"[;{]\Z|\A#[a-z\[!]")
_ASIDE = lazy_regex(r"(\w+) +\(")
_OPENING_WORD = lazy_regex(r"(\w+)(?: (?! *[-+*/:]?=)|:\Z)")
_ASSIGNMENT = lazy_regex(r"([^=(]+?|\w+\([\w, ]*\))(\s*)[-+*/:|&^%]?=(?!=)\s*(.*)")
_ARITHMETIC = lazy_regex(r"[-+*/^%|&]|<<|>>")
_POWER = lazy_regex(r"\S\^\S|\d\*\*[a-z]")
_SKETCHED_CALL = lazy_regex(r"\w+\(\w(?:, \w)*(?:\.\.\.)?\)")
_DEBUGGING = lazy_regex(r'\w+\.[\w.]+\(.*"".*\)|\w+\.(?:log|debug)\(.*\)')
_PROGRAMMING = lazy_regex(r"""[A-Za-z_)\]]\.[A-Za-z_]|["{]|\(\)""")
_CALLEE = lazy_regex(r"([\w.]+)\(")


class CodeOrProse:
    """Weighs the text of one comment, which comes with its strings emptied."""

    def __init__(self, unit: ParsedUnit) -> None:
        self._passage, self._around = unit, unit.around
        self._keywords = keywords(unit.language)

    def is_code(self, bare: str) -> bool:
        if _STRUCTURED.search(bare) and not _ONLY_WORDS.fullmatch(bare.replace(";", "")):
            return ";" in bare or not self._is_formula(bare)
        lines = [line.strip() for line in bare.splitlines() if re.search(r'[\w"]', line)]
        return 2 * sum(map(self._convinces, lines)) >= max(len(lines), 1)

    def _names(self, text: str) -> list[str]:
        return [name for name in NAME.findall(text) if name not in self._keywords]

    def _is_identifier(self, name: str) -> bool:
        return is_code_shaped(name) or name in self._around.names

    def _is_formula(self, text: str) -> bool:
        """Arithmetic on symbols of a letter or two, or with `^` for a power."""
        if _PROGRAMMING.search(text) or not _ARITHMETIC.search(text):
            return False
        names = [name for name in self._names(text) if name not in _MATHEMATICS]
        short = sum(len(name.rstrip("0123456789")) <= 2 for name in names)
        return 2 * short > max(len(names), 2) or _POWER.search(text) is not None

    def _convinces(self, line: str) -> bool:
        if _ONLY_WORDS.fullmatch(line):
            return self._words_convince(line)
        if _ENDS_AS_CODE.search(line):
            return True
        if not self._keywords.issuperset(_ASIDE.findall(line)):
            return False
        if (opening := _OPENING_WORD.match(line)) and opening[1] in self._keywords:
            return opening[1] != "new"
        if self._around.ends_statements_with_semicolons:
            return line.endswith("}") or _DEBUGGING.fullmatch(line) is not None
        if assignment := _ASSIGNMENT.fullmatch(line):
            return self._assignment_convinces(*assignment.groups())
        return self._call_convinces(line)

    def _words_convince(self, line: str) -> bool:
        """Whether a line of bare words is code: `return result` is, and `see above;` is not."""
        words = re.findall(r"[\w.]+", line)
        names = [word for word in words if word not in self._keywords and not word[0].isdigit()]
        if _JOINED_WORDS.search(line) or _ENGLISH.intersection(map(str.lower, names)):
            return line.endswith(";") and all(map(self._is_identifier, names))
        if line.endswith(";"):
            return len(names) < len(words) or any(map(is_code_shaped, names)) or line[0].isupper()
        if self._around.ends_statements_with_semicolons or self._repeats_code_below(words):
            return False
        is_declaration = len(words) == 3 and self._keywords.issuperset(words[::2])
        return is_declaration or words[0] in _IMPORTS or all(map(self._is_identifier, names))

    def _repeats_code_below(self, words: list[str]) -> bool:
        """Whether the words describe the next line. Nobody describes with single letters."""
        if any(len(word) == 1 for word in words):
            return False
        below = NAME.findall(self._passage.line_below)
        return below[:1] == words[:1] and set(words) <= set(below)

    def _assignment_convinces(self, target: str, space: str, value: str) -> bool:
        if value.isalpha() and self._names(value) and not self._is_identifier(value):
            is_known = any(name in self._around.names for name in NAME.findall(target)[:1])
            return is_known and bool(space) and value not in _ENGLISH and "." in target
        if _PROGRAMMING.search(f"{target} {value}"):
            return bool(space) or "(" in value or "." in target
        if not space or "(" in target:
            return False
        names = self._names(value)
        if _ARITHMETIC.search(value.lstrip("-&*")):
            operands = [name for name in names if name not in _MATHEMATICS]
            return not self._is_formula(f"{target} {value}") and (
                all(map(self._is_identifier, operands)) or is_code_shaped(f"{target} {value}")
            )
        if _ONLY_WORDS.fullmatch(value) and names:
            return any(map(self._is_identifier, names)) and _ENGLISH.isdisjoint(names)
        return True

    def _call_convinces(self, line: str) -> bool:
        call = _CALLEE.match(line)
        if call is None:
            return not line.startswith("-- ")
        is_plural = line == f"{call[1]}(s)" and not self._is_identifier(call[1])
        is_symbolic = len(call[1]) == 1 or call[1] in _MATHEMATICS
        if is_plural or call[1] in _TAGS or (is_symbolic and len(self._names(line)) < 4):
            return False
        above = self._passage.line_above
        if _SKETCHED_CALL.fullmatch(line) and above.startswith("case "):
            return False
        if "." in call[1] and above.startswith(call[1].rpartition(".")[0] + "."):
            return True
        # A label names a call that follows. An older version of a line opens as that line does.
        statements = self._around.statements_below(self._passage.last)
        below = "\n".join(statements).splitlines()[: _LABEL_REACH if line.endswith("()") else 1]
        is_label = any(call[1].rpartition(".")[2] in NAME.findall(code) for code in below)
        return not is_label or below[0].startswith(call[0])
