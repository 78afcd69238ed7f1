"""The parameters that documentation names, and those that a definition declares."""

import re
from collections.abc import Iterator

from msgspec import Struct

from commentree.checking.lanes.commented_out_code.fragments import skeleton
from commentree.checking.words.vocabulary import NAME, keywords, word_set
from commentree.regexes import compiled, lazy_regex
from commentree.syntax.symbols.definitions import Definition

_TYPE_IN_BRACES = r"\{(?:[^{}]++|\{(?:[^{}]++|\{[^{}]*+\})*+\})*+\}"
_TAGS = (
    # Sphinx, where a type may come first
    r"^[ \t]*:(?:param|parameter|arg|argument) (?:[^:\n]* )?\\?\*?\\?\*?(\w+) ?:(?!\S)",
    # JSDoc, Javadoc, Doxygen, PHPDoc and epydoc. A dotted name is that of a property.
    rf"(?:^|(?<=\. )|\A[^\n@\\]*\w (?=[^\n]*\s*\Z))"
    r"[ \t*]*[@\\]param(?:\[[a-z, ]+\])?[ \t]+(?i:\[(?:in|out)(?:, ?\w+)?\] *)?+"
    rf"(?:{_TYPE_IN_BRACES}\s*|\S+ +&?(?=(?:\.\.\.)?\$))?"
    r"(?:\[(?:optional|required)\] +(?=\w+\.\w))?+\[?(?:\.\.\.|[*&])?([\w$]++)(?![.\[]\S)",
    # C#
    r"""<(?:type)?param\s+name\s*=\s*["']@?(\w+)["']""",
    # A type parameter in Javadoc
    r"^[ \t*]*@param[ \t]+<(\w+)>(?= |$)",
    # Swift
    r"^[ \t]*[-*] [Pp]arameter (\w+) ?:",
)
_TAG = lazy_regex("|".join(_TAGS), re.MULTILINE)
_EXAMPLE = lazy_regex(
    r"(?s:```.*?```|<code>.*?</code>|<pre>.*?</pre>|[@\\]code\b.*?[@\\]endcode)"
    r"|(?m:^([ \t]*+).*::(?: \w+)?\n\n(?:\1[ \t]++.+\n?|\n)+)"
)
_PLACEHOLDER = lazy_regex(r"%\(\w+\)s|\$?\{[\w.]+\}")
_KERNEL_DOC = lazy_regex(r"\s*(\w+)(?:\(\))? *(?:-|:|\n)")
_KERNEL_TAG = lazy_regex(r"^[ \t]?@(\w+) ?:", re.MULTILINE)
_SECTION = lazy_regex(
    r"^([ \t]*)(?:(?:Args|Arguments|Parameters|Params):|Parameters\n[ \t]*(-{3,}))[ \t]*\n",
    re.MULTILINE,
)
_MARKDOWN_SECTION = lazy_regex(r"(?ms)^ *#+ (?:Arguments|Parameters) *\n(.*?)(?:^ *#|\Z)")
_MARKDOWN_ENTRY = lazy_regex(r"(?m)^ ?[*-] `(\w+)` *[-:]")
_SWIFT_SECTION = lazy_regex(r"(?m)^( *)- Parameters: *\n((?:\1 +.*\n?)+)")
_SWIFT_ENTRY = lazy_regex(r"(?m)^ {1,5}- ([a-z]\w*):")
_GOOGLE_ENTRY = lazy_regex(r"\*{0,2}(\w+) ?(?:\(.*?\))? ?:(?:\s|$)")
_NUMPY_ENTRY = lazy_regex(r"(\*{0,2}\w+(?:, *\*{0,2}\w+)*)(?: ?:(?:\s.*)?)?")
_HEADINGS = word_set(
    """return returns note Returns Return Yields Raises Note Notes Example Examples Warning
    Attributes Default See Args Kwargs None TODO NOTE"""
)

_NESTED = lazy_regex(r"\([^()]*\)|\[[^\[\]]*\]|\{[^{}]*\}|<[^<>]*>")
_WORD = lazy_regex(r"[\w$]+")
_GENERICS = lazy_regex(r"<.*>")
_NAME_IN_COMMENT = lazy_regex(rb"/\* ?\w+ ?\*/\s*[,)=]")
_PARENTHESIS = lazy_regex(r"[()]")
_TAKES_ANYTHING = lazy_regex(r"^\*\*? ?\w+(?:$|:)|^\.\.\.|\.\.\.$|^[{\[]|^kw(?:args|ds)?\b")
_UNNAMED = lazy_regex(r"(?:(?:const|struct|enum|unsigned|signed|long) )*[\w:<>]+|.*[*&]")
_LONGEST_HEADER = 8000


def _entries(body: str, section: re.Match[str]) -> Iterator[str]:
    """The parameters that a Google or NumPy section lists."""
    later = _SECTION.search(body, section.end())
    text = body[section.end() : later.start() if later else None]
    lines = [line.rstrip() for line in text.split("\n")]
    indents = [len(line) - len(line.lstrip()) for line in lines]
    filled = [index for index, line in enumerate(lines) if line]
    level, is_numpy = indents[filled[0]] if filled else 0, bool(section[2])
    for index in filled:
        line, below = lines[index].strip(), "".join(lines[index + 1 : index + 2])
        if indents[index] > level:
            continue
        # What is filled in for a placeholder may open another section.
        if indents[index] < level or below.strip().startswith("---") or _PLACEHOLDER.match(line):
            return
        entry = _NUMPY_ENTRY.fullmatch(line) if is_numpy else _GOOGLE_ENTRY.match(line)
        if entry is None or entry[1] in _HEADINGS:
            opens_paragraph = not (index and lines[index - 1])
            if entry or (opens_paragraph and not is_numpy):
                return
        elif ":" in line or below.startswith(" " * (level + 1)):
            yield from NAME.findall(entry[1])


def documented(body: str, name: str) -> list[str]:
    """The parameters that the documentation of `name` lists, each once."""
    names = []
    if "aram" in body or ":arg" in body:
        names += [match[match.lastindex or 0] for match in _TAG.finditer(_EXAMPLE.sub("", body))]
    if "@" in body and (title := _KERNEL_DOC.match(body)) and title[1] == name:
        names += [tag for tag in _KERNEL_TAG.findall(body) if tag not in _HEADINGS]
    if "Arg" in body or "Param" in body:
        names += [entry for section in _SECTION.finditer(body) for entry in _entries(body, section)]
        names += _MARKDOWN_ENTRY.findall("".join(_MARKDOWN_SECTION.findall(body)))
        names += _SWIFT_ENTRY.findall("".join(m[2] for m in _SWIFT_SECTION.finditer(body)))
    return list(dict.fromkeys(names))


class Signature(Struct, frozen=True):
    parameters: list[str]
    """The text of each parameter, without its default."""
    leads: str
    """What stands before the name, as a decorator may add parameters, and type parameters."""
    may_omit_names: bool
    """A prototype may omit its parameters' names, and in C's family so may a definition."""

    def has(self, name: str) -> bool:
        declared = _WORD.findall(" ".join([*self.parameters, self.leads]))
        return name.strip("$_") in ("", *(word.strip("$_") for word in declared))

    @property
    def is_mangled(self) -> bool:
        """Whether a bundler shortened the parameters' names."""
        letters = "".join(self.parameters)
        return len(letters) == len(self.parameters) and letters != letters.lower()

    @property
    def is_open(self) -> bool:
        """Whether the function takes arguments that have no name here."""
        return any(
            _TAKES_ANYTHING.search(each)
            or (self.may_omit_names and each != "void" and _UNNAMED.fullmatch(each))
            for each in self.parameters
        )


def _split(inside: str) -> list[str]:
    flat, count = inside.replace("=>", "  ").replace("->", "  "), 1
    while count:
        flat, count = _NESTED.subn(lambda match: "_" * len(match[0]), flat)
    spans = (match.span(1) for match in re.finditer(r"([^,=]+)[^,]*", flat))
    return [text for start, end in spans if (text := " ".join(inside[start:end].split()))]


def _parenthesised(text: str) -> tuple[int, int] | None:
    depth = start = 0
    for match in _PARENTHESIS.finditer(text):
        start = start if depth else match.end()
        depth += 1 if match[0] == "(" else -1
        if depth <= 0:
            return None if depth else (start, match.start())
    return None


def name_starts(view: bytes, owner: Definition) -> list[int]:
    """Where the names of the functions start whose parameters a definition's docs list."""
    if owner.role == "function":
        return [owner.name_start]
    pattern = owner.language.constructor
    if pattern is None or owner.role != "type":
        return []
    found = compiled(pattern.encode(), re.MULTILINE).finditer(view, owner.start, owner.end)
    return [match.end() for match in found]


def written(view: bytes, name_start: int) -> str:
    """The text in the first parentheses after a name, strings and comments included."""
    text = view[name_start : name_start + _LONGEST_HEADER].decode(errors="ignore")
    span = _parenthesised(text)
    return text[slice(*span)] if span and "\n" not in text[: span[0]] else ""


def declared(view: bytes, definition: Definition, name_start: int) -> Signature | None:
    """What stands in the parentheses after a name, or None if that is no list of parameters."""
    text = view[name_start : min(definition.end, name_start + _LONGEST_HEADER)]
    bare = skeleton(text.decode(errors="ignore"), definition.language)
    span = _parenthesised(bare)
    if span is None or re.search(r"=>|[{;#]|operator|\[.*=", bare[: span[0]]):
        return None
    if bare.count("<", 0, span[0]) > bare.count(">", 0, span[0]):
        return None
    rest = bare[span[1] + 1 :].lstrip()
    if rest.startswith("(") or _NAME_IN_COMMENT.search(text[: text.find(b"{")]):
        return None
    leads = view[definition.head : definition.name_start].decode() + "".join(
        _GENERICS.findall(bare[: span[0]])
    )
    is_prototype = rest.endswith(";") and "{" not in rest and "=>" not in rest
    is_like_c = "typedef" in keywords(definition.language)
    return Signature(_split(bare[span[0] : span[1]]), leads, is_prototype or is_like_c)
