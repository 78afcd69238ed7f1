"""Which of a Python file's docstrings its own code reads, through `__doc__` or `getdoc`."""

import re
from functools import cached_property

from commentree.regexes import compiled
from commentree.syntax.comments.comment import Comment

# A pattern that opens with its word, and then looks behind, is searched many times as fast.
_READ = re.compile(rb"__doc__(?<!\w__doc__)\b(?!\s*=(?!=))")
_QUOTED = re.compile(rb"""__doc__(?<=["']__doc__)["']""")
_OBJECT = re.compile(rb"(?:(?<![\w.])(?P<first>\w+)\.(?:\w+\.)*?|\.)??(?P<last>\w*)\s*\.\s*\Z")
"""What stands before `__doc__`, if that is an attribute."""
_OWN_CLASS = (b"self", b"cls", b"__class__")
_LOOK_BACK = 200
_DEFINED = (rb"def(?<!\wdef)(?=\s+(\w+))", rb"class(?<!\wclass)(?=\s+(\w+))")
_BOUND = (
    *(rb"%s(?<!\w%s)\b([\w\s,(*]*)" % (word, word) for word in (b"for", b"as", b"lambda")),
    rb"def (?<!\wdef )\w+\(([^)]*)",
)
"""The text in which a loop, a `with` or a function names its variables."""
_ASSIGNED = rb"%(name)s(?<!\w%(name)s)\s*:?=(?!=)"
_IMPORTED = rb"(?m)^[ \t]*(?:from \S+ )?import\b.*\b%s\b"


class DocReads:
    """The reads in a file's code. Where their object is not plain, they may read any docstring."""

    def __init__(self, code: bytes) -> None:
        self._code = code
        self._reads_any = b"getdoc" in code or bool(_QUOTED.search(code))
        self._reads_classes = False
        self._names: set[bytes] = set()
        self._bare: list[int] = []
        """Where `__doc__` stands alone, and so is the module's, or that of the class around it."""
        objects = set()
        for read in _READ.finditer(code):
            if found := _OBJECT.search(code, max(read.start() - _LOOK_BACK, 0), read.start()):
                objects.add((found["first"] or found["last"], found["last"]))
            else:
                self._bare.append(read.start())
        for first, last in objects:
            if not self._reads_any:
                self._add(first, last)

    def _add(self, first: bytes, last: bytes) -> None:
        """Note a read from the dotted name with these ends, which are empty after a bracket."""
        if last in _OWN_CLASS:
            self._reads_classes = True
        elif not last or last in self._bound or self._has(_ASSIGNED % {b"name": last}):
            self._reads_any = True
        elif last in self._defined:
            self._names.add(last)
        elif first.startswith(b"__") or not self._has(_IMPORTED % first):
            self._reads_any = True

    @cached_property
    def _bound(self) -> set[bytes]:
        return self._words_in(_BOUND)

    @cached_property
    def _defined(self) -> set[bytes]:
        return self._words_in(_DEFINED)

    def _words_in(self, patterns: tuple[bytes, ...]) -> set[bytes]:
        found = (text for pattern in patterns for text in compiled(pattern).findall(self._code))
        return set(re.findall(rb"\w+", b" ".join(found)))

    def _has(self, pattern: bytes) -> bool:
        return compiled(pattern).search(self._code) is not None

    def reach(self, docstring: Comment) -> bool:
        """Whether one of them may read a docstring, whose `owner` must be known."""
        if self._reads_any or (owner := docstring.owner) is None:
            return self._reads_any or bool(self._bare)
        if owner.own_name.encode() in self._names:
            return True
        inside = (read for read in self._bare if docstring.end <= read < owner.end)
        return owner.role != "function" and (
            self._reads_classes or any(self._is_in_class_body(read, docstring) for read in inside)
        )

    def _is_in_class_body(self, read: int, docstring: Comment) -> bool:
        """Whether the last statement at the class's own depth before the read is no method."""
        indent = docstring.start - self._code.rfind(b"\n", 0, docstring.start) - 1
        statement = compiled(rb"\n[ \t]{%d}(async def |def |[\w@])" % indent)
        starts = statement.findall(self._code, docstring.end, read + 1)
        return not starts or not starts[-1].endswith(b"def ")
