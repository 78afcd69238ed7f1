"""The parameters that documentation names, and those that a definition declares."""

import re
from collections.abc import Iterator

from msgspec import Struct

from commentree.checking.lanes.commented_out_code.fragments import skeleton
from commentree.checking.words.vocabulary import NAME, keywords
from commentree.english import word_list
from commentree.regexes import compiled, lazy_regex
from commentree.syntax.languages.language import Language
from commentree.syntax.symbols.definitions import Definition

_TYPE_IN_BRACES = r"\{(?:[^{}]++|\{(?:[^{}]++|\{[^{}]*+\})*+\})*+\}"
_TAGS = (
    # Sphinx, where a type may come first
    r"^[ \t]*:(?:param|parameter|arg|argument) (?:[^:\n]* )?\\?\*?\\?\*?(\w+) ?:(?!\S)",
    # JSDoc, Javadoc, Doxygen and epydoc. A dotted name is that of a property.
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
_OWN_TAGS = {
    "kotlin": lazy_regex(r"(?m)^[ \t*]*@param(?:[ \t]*\[|[ \t]+)`?(\w+)"),
    "php": lazy_regex(
        r"""(?mx) (?:^|(?<=\.\ )|\A[^\n@]*\w\ ) [ \t*]* @param [ \t]+
        (?: [^\s$]++ (?: (?: (?<=[|&:,?]) | (?=[ \t]+[|&:]\s) ) \s+ [^\s$]++ )*+ [ \t]* )?
        &? \ ? (?:\.\.\.)? (\$\w++) (?![.\[]\S)"""
    ),
    "ruby": lazy_regex(r"(?m)^ ?@param[ \t]+(?:_+[ \t]+)?[*&]*(?!(?:block|blk)\b)([a-z]\w*)"),
}
"""The languages whose tag `@param` has a grammar of its own."""
_BRACKETS_IN_TYPES = ("php", "ruby")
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
_HEADINGS = word_list("docstring-headings")

_NESTED = lazy_regex(r"\([^()]*\)|\[[^\[\]]*\]|\{[^{}]*\}|<[^<>]*>")
_WORD = lazy_regex(r"[\w$]+")
_GENERICS = lazy_regex(r"<.*>")
_NAME_IN_COMMENT = lazy_regex(rb"/\* ?\w+ ?\*/\s*[,)=]")
_ATTRIBUTE = lazy_regex(r"^\[.*\] (?=\w+\S* \w)")
_WITHOUT_PARENTHESES = lazy_regex(r"\w*[?!=]?+(?![ \t]*\()((?:[ \t](?:.*,\s*\n)*[^\n;]*)?)[\n;]")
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


def _flattened(text: str) -> str:
    """The text with each pair of brackets, and what it holds, overwritten by underscores."""
    flat, count = text.replace("=>", "__").replace("->", "__"), 1
    while count:
        flat, count = _NESTED.subn(lambda match: "_" * len(match[0]), flat)
    return flat


def _tagged(body: str, language: Language) -> list[str]:
    text = _EXAMPLE.sub("", body)
    if language.name in _BRACKETS_IN_TYPES:
        text = "".join(map(_flattened, re.split(r"(?=@param\b)", text)))
    tags = _OWN_TAGS.get(language.name, _TAG).finditer(text)
    return [tag[tag.lastindex or 0] for tag in tags]


def documented(body: str, name: str, language: Language) -> list[str]:
    """The parameters that the documentation of `name` lists, each once."""
    names = []
    if "aram" in body or ":arg" in body:
        names += _tagged(body, language)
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
    spans = (match.span(1) for match in re.finditer(r"([^,=]+)[^,]*", _flattened(inside)))
    texts = (" ".join(inside[start:end].split()) for start, end in spans)
    return [_ATTRIBUTE.sub("", text) for text in texts if text]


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
    # A match that ends before a name is a type's own header, unless that type is a nested one.
    ends = [match.end() for match in found]
    return [end for end in ends if end == owner.name_start or not view[end : end + 1].isalpha()]


def written(view: bytes, name_start: int) -> str:
    """The text in the first parentheses after a name, strings and comments included."""
    text = view[name_start : name_start + _LONGEST_HEADER].decode(errors="ignore")
    span = _parenthesised(text)
    return text[slice(*span)] if span and "\n" not in text[: span[0]] else ""


def _as_in_python(header: str) -> str:
    """Ruby's parameters may lack their parentheses, and a splat its name."""
    if line := _WITHOUT_PARENTHESES.match(header):
        header = f"({line[1]})"
    return re.sub(r"\*(?=\s*[,)])", "*rest", header)


def declared(view: bytes, definition: Definition, name_start: int) -> Signature | None:
    """What stands in the parentheses after a name, or None if that is no list of parameters."""
    text = view[name_start : min(definition.end, name_start + _LONGEST_HEADER)]
    bare = skeleton(text.decode(errors="ignore"), definition.language)
    if definition.language.name == "ruby":
        bare = _as_in_python(bare)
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
