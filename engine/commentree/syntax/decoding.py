"""Files as people save them, turned into the one form that parsers read."""

import codecs
import re
from bisect import bisect_left
from itertools import pairwise
from typing import NamedTuple

from commentree.regexes import compiled

_BOMS = (
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
_BARE_UTF16 = (
    (re.compile(rb"(?:[\t\n\r -~]\0){8}"), "utf-16-le"),
    (re.compile(rb"(?:\0[\t\n\r -~]){8}"), "utf-16-be"),
)
_BINARY_WINDOW = 8000  # as in git

# A byte that is not UTF-8 reads as Windows-1252, and as Latin-1 where that has a gap.
_STRAY_BYTES = {
    0xDC00 + byte: bytes([byte]).decode("cp1252", "ignore") or chr(byte) for byte in range(128, 256)
}


def _marked_encoding(data: bytes) -> tuple[str, int] | None:
    for bom, encoding in _BOMS:
        if data.startswith(bom):
            return encoding, len(bom)
    if b"\0" in data[:2]:
        return next(((name, 0) for pattern, name in _BARE_UTF16 if pattern.match(data)), None)
    return None


def is_binary(data: bytes) -> bool:
    if data.find(b"\0", 0, _BINARY_WINDOW) < 0:
        return False
    encoding, _ = _marked_encoding(data) or ("utf-8", 0)
    return "\0" in data[:_BINARY_WINDOW].decode(encoding, "ignore")


def _declared_encoding(data: bytes, encoding_line: str | None) -> str | None:
    if not encoding_line:
        return None
    match = compiled(encoding_line.encode()).match(
        data[:2048].replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    )
    try:
        name = codecs.lookup(match[1].decode("ascii")).name if match else None
        # The declaration was readable as ASCII, so one that says UTF-16 is left over from a resave.
        return name if name and "#\n".encode(name) == b"#\n" else None
    except (LookupError, ValueError):
        return None


class Cut(NamedTuple):
    """A span of a view, and the text that takes its place."""

    start: int
    end: int
    filler: str = ""


class Source:
    """A file's bytes as stored (`data`), and as UTF-8 with LF and no BOM (`view`).

    Offsets are into the view unless their name ends in `_byte`.
    """

    padding = 0
    """How many blank lines of the view only keep the others at their numbers in the file."""

    def __init__(self, data: bytes, encoding_line: str | None = None) -> None:
        self.data = self.view = data
        self.doubt: str | None = None
        self.lone_crs: list[int] = []
        """Where the view has an LF that git does not count as a line's end."""
        self.encoding, self._bom = _marked_encoding(data) or (
            (not data.isascii() and _declared_encoding(data, encoding_line)) or "utf-8",
            0,
        )
        self._errors, self._encoding_line = "strict", encoding_line
        self._stored_text: str | None = None
        if self.encoding != "utf-8" or self._bom or b"\r" in data or not _is_utf8(data):
            self._transcode()

    def _transcode(self) -> None:
        body = self.data[self._bom :]
        try:
            text = body.decode(self.encoding)
        except UnicodeError:
            text = self._decode_damaged(body)
        if len(text.encode(self.encoding, self._errors)) != len(body):
            self.doubt = self.doubt or f"byte positions are uncertain in {self.encoding}"
        self._stored_text = text
        readable = self._readable(text).replace("\r\n", "\n").encode()
        if b"\r" in readable and b"\n" in readable:
            self.lone_crs = [match.start() for match in re.finditer(rb"\r", readable)]
        self.view = readable.replace(b"\r", b"\n")

    def _decode_damaged(self, body: bytes) -> str:
        if self.encoding != "utf-8":
            self.doubt = f"it says that it is {self.encoding}, but is not"
        if self.encoding.startswith(("utf-16", "utf-32")):
            self._errors = "replace"
        else:
            self.encoding, self._errors = "utf-8", "surrogateescape"
        return body.decode(self.encoding, self._errors)

    def _readable(self, text: str) -> str:
        return text.translate(_STRAY_BYTES) if self._errors == "surrogateescape" else text

    @property
    def is_verbatim(self) -> bool:
        """Whether the view is the stored bytes, so that no offset needs converting."""
        return self._stored_text is None

    def text(self, start_byte: int, end_byte: int) -> str:
        return self._readable(self.data[start_byte:end_byte].decode(self.encoding, self._errors))

    def stored_offsets(self, offsets: list[int]) -> list[int]:
        """Convert ascending offsets in the view to offsets in the file."""
        text = self._stored_text
        if text is None:
            return offsets
        crlfs = [m.start() - before for before, m in enumerate(re.finditer("\r\n", text))]
        converted = []
        character = stored_character = 0
        byte = self._bom
        for previous, offset in pairwise([0, *offsets]):
            character += len(self.view[previous:offset].decode(errors="ignore"))
            reached = character + bisect_left(crlfs, character)
            byte += len(text[stored_character:reached].encode(self.encoding, self._errors))
            stored_character = reached
            converted.append(byte)
        return converted

    def edited(self, cuts: list[Cut]) -> bytes:
        """The file as stored, after the cuts, which must be in order.

        A filler gets the file's encoding, and the line ending of the line on which it starts.
        """
        offsets = self.stored_offsets([o for cut in cuts for o in (cut.start, cut.end)])
        endings = self.endings() if any("\n" in cut.filler for cut in cuts) else None
        encoding, pieces, reached = self._encoding_to_write(), [], 0
        for cut, start, end in zip(cuts, offsets[::2], offsets[1::2], strict=True):
            filler = cut.filler
            if endings and "\n" in filler:
                line = min(self.view.count(b"\n", 0, cut.start), len(endings) - 1)
                filler = filler.replace("\n", endings[line])
            pieces += [self.data[reached:start], filler.encode(encoding)]
            reached = end
        return b"".join([*pieces, self.data[reached:]])

    def _encoding_to_write(self) -> str:
        """The encoding in which a new letter beyond ASCII will be read back."""
        if self._errors == "surrogateescape":
            return "cp1252"
        is_ascii = self.encoding == "utf-8" and self.data.isascii()
        return (is_ascii and _declared_encoding(self.data, self._encoding_line)) or self.encoding

    def endings(self) -> list[str] | None:
        """How each line of the view ends in the file, or None if all end in LF."""
        if b"\r" not in self.data:
            return None
        return re.findall(r"\r\n?|\n", self.text(0, len(self.data)))

    def part_at(self, offset: int) -> str | None:
        """The name of the part of the file that holds an offset, if its parts have names."""
        return None

    def lines(self) -> list[str]:
        """The lines as units number them, so a lone CR among LFs reads as a space."""
        view = bytearray(self.view)
        for offset in self.lone_crs:
            view[offset] = ord(" ")
        return view.decode().removesuffix("\n").split("\n")

    def line_at(self, offset: int) -> int:
        return self.view.count(b"\n", 0, offset) + 1 - bisect_left(self.lone_crs, offset)


def _is_utf8(data: bytes) -> bool:
    try:
        return data.isascii() or bool(data.decode())
    except UnicodeDecodeError:
        return False
