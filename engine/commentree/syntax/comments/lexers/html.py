"""HTML, as a browser's tokenizer reads it. `components` builds its dialects on this."""

import re

from commentree.regexes import compiled
from commentree.syntax.languages import catalog
from commentree.syntax.reading import Reading

Attributes = dict[bytes, str]

_COMMENT = re.compile(rb"<!--(?:-?>|.*?--!?>|.*)", re.DOTALL)
_CDATA = re.compile(rb"<!\[CDATA\[(?:.*?\]\]>|.*)", re.DOTALL)
_DECLARATION = re.compile(rb"<[!?/][^>]*+>?")
_TAG = re.compile(rb"<(/?)([a-zA-Z][^\s/>]*+)")
_GAP = re.compile(rb"[\s/]*+")
_NAME = re.compile(rb"(.[^\s/>=]*+)(\s*+=\s*+)?")
_VALUE = re.compile(rb""""([^"]*+)"?|'([^']*+)'?|([^\s>]*+)""")
_IN_SCRIPT = re.compile(rb"<!(?=--)|-->|</?script(?=[\s/>])", re.IGNORECASE)
_SCRIPT_TYPE = re.compile(
    r"module|(?:(?:text|application)/(?:x-)?)?"
    r"(?:(?:java|ecma|j|live)script[\d.]*|(?P<dialect>typescript|babel|jsx|tsx?))"
)


def may_hold_comment(code: bytes) -> bool:
    return b"//" in code or b"/*" in code


def _script_language(attributes: Attributes) -> str:
    """A script of any other type is data, such as JSON or a template."""
    match = _SCRIPT_TYPE.fullmatch(attributes.get(b"type", "").partition(";")[0] or "module")
    if not match:
        return "none"
    return match["dialect"] or attributes.get(b"lang") or "javascript"


def _style_language(attributes: Attributes) -> str:
    subtype = attributes.get(b"type", "").partition(";")[0].rpartition("/")[2]
    return attributes.get(b"lang") or (subtype if subtype in ("less", "scss") else "css")


class Html:
    opener = re.compile(rb"<")
    raw_text = frozenset({b"textarea", b"title", b"xmp", b"iframe", b"noembed", b"noframes"})

    def __init__(self, view: bytes) -> None:
        self.view = view
        self.lexed = Reading()
        self._foreign = 0
        """How many `svg` and `math` elements are open. They follow XML's rules."""

    def run(self, position: int = 0) -> Reading:
        while match := self.opener.search(self.view, position):
            read = self.markup if match[0] == b"<" else self.expression
            position = read(match.start())
        return self.lexed

    def expression(self, start: int) -> int:
        """Read an expression, which any `opener` but `<` starts, and return its end."""
        return start + 1

    def markup(self, start: int) -> int:
        view = self.view
        if tag := _TAG.match(view, start):
            name = self.tag_name(tag[2])
            attributes, end = self._attributes(tag.end())
            if tag[1]:
                self.closed(name)
                return end
            return self.opened(name, attributes, end)
        if comment := _COMMENT.match(view, start):
            self.lexed.comments.append(comment.span())
            return comment.end()
        skipped = (self._foreign and _CDATA.match(view, start)) or _DECLARATION.match(view, start)
        return skipped.end() if skipped else start + 1

    def tag_name(self, written: bytes) -> bytes:
        return written.lower()

    def _attributes(self, position: int) -> tuple[Attributes, int]:
        attributes: Attributes = {}
        while (position := self.gap(position)) < len(self.view):
            if self.view[position] == ord(">"):
                return attributes, position + 1
            position = self.attribute(position, attributes)
        return attributes, len(self.view)

    def gap(self, position: int) -> int:
        return _GAP.match(self.view, position).end()  # type: ignore[union-attr]

    def attribute(self, start: int, attributes: Attributes) -> int:
        name = _NAME.match(self.view, start)
        assert name is not None
        end = self.value(name[1], name.end()) if name[2] else name.end()
        value = self.view[name.end() : end].strip(b"\"' \t\n")
        attributes.setdefault(name[1].lower(), value.decode().lower())
        return end

    def value(self, name: bytes, start: int) -> int:
        return _VALUE.match(self.view, start).end()  # type: ignore[union-attr]

    def is_empty(self, tag_end: int) -> bool:
        return self._foreign > 0 and self.view.endswith(b"/>", 0, tag_end)

    def opened(self, name: bytes, attributes: Attributes, start: int) -> int:
        if self.is_empty(start):
            return start
        if name == b"script":
            return self.embed(start, self.script_end(start), _script_language(attributes))
        if name == b"style":
            return self._style(start, self.end_tag(name, start), _style_language(attributes))
        if name in (b"svg", b"math") and not self.view.endswith(b"/>", 0, start):
            self._foreign += 1
        if name in self.raw_text and not self._foreign:
            return self.text(start, self.end_tag(name, start))
        return len(self.view) if name == b"plaintext" else start

    def _style(self, start: int, end: int, language: str) -> int:
        code = self.view[start:end]
        if self._foreign and b"<!--" in code:
            return start
        # Even in a dialect that has no grammar, such as Stylus, a comment needs a slash.
        is_worth_reading = catalog.resolve(language) or may_hold_comment(code)
        return self.embed(start, end, language) if is_worth_reading else end

    def closed(self, name: bytes) -> None:
        if name in (b"svg", b"math") and self._foreign:
            self._foreign -= 1

    def text(self, start: int, end: int) -> int:
        """Read text in which no tag or comment can start."""
        return end

    def embed(self, start: int, end: int, language: str) -> int:
        if start < end:
            self.lexed.injections[start, end] = language
        return end

    def end_tag(self, name: bytes, start: int) -> int:
        end_tag = compiled(rb"</%s(?=[\s/>])" % re.escape(name), re.IGNORECASE)
        if match := end_tag.search(self.view, start):
            return match.start()
        self.lexed.doubts.append((start, f"a <{name.decode()}> element is never closed"))
        return len(self.view)

    def script_end(self, start: int) -> int:
        """Between `<!--` and `-->`, a script may write another, end tag and all."""
        escaped = nested = False
        for match in _IN_SCRIPT.finditer(self.view, start):
            token = match[0].lower()
            if token == b"</script" and not nested:
                return match.start()
            escaped = token == b"<!" or (escaped and token != b"-->")
            nested = escaped and (token == b"<script" or (nested and token == b"<!"))
        return self.end_tag(b"script", len(self.view))


def lex(view: bytes) -> Reading:
    return Html(view).run()
