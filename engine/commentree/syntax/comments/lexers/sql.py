"""SQL's comments, in a dialect that the file does not name.

Each dialect reads the file, and those in which it is malformed drop out. If the rest disagree, the
file's own words choose between them. Failing that, it is degraded. In PostgreSQL, the dollar-quoted
body of a function is embedded code.
"""

import re
from collections.abc import Iterator

from msgspec import Struct

from commentree.regexes import compiled
from commentree.syntax.comments.lexers.recursive import RecursiveLexer
from commentree.syntax.reading import Reading
from commentree.syntax.spans import Span, blank

_PLAIN = r"""'[^']*+'|"[^"]*+\""""
_ESCAPED = r"""'(?:[^'\\]++|\\(?s:.))*+'|"(?:[^"\\]++|\\(?s:.))*+\""""
_BACKTICKS = r"`[^`]*+`"
_BRACKETS = r"\[(?:[^\]\n]|\]\]){0,128}+\]"
_DOLLARS = r"\$(?<![\w$]\$)(?P<tag>(?!\d)[\w\x80-\xff]*+\$)(?s:.*?\$(?P=tag)|.*+(?P<open>))"
_TEMPLATE_COMMENT = r"\{#(?s:.*?#\}|.*+(?P<unfinished>))"
_META_COMMAND = (
    r"^[ \t]*+\\(?:(?i:copy\b.*\bfrom\s+stdin\b)(?s:.*?\n\\\.$)|(?i:copy|!).*+"
    r"|[a-zA-Z](?:[^\n\\']++|'(?:[^\n\\']++|\\.)*+'?)*+)"
)
"""psql reads its own commands' arguments, and knows no comments among them."""
_PATH = (
    r":(?<=[a-zA-Z\d]:)//[^\s;'\"]*+|@[\w~%][\w.$]*+/[\w=.-]++/[^\s;'\"]*+"
    r"|/(?<=[\w~}]/)\*(?:\.[a-zA-Z]|/\*?[\w.]|;)[^\s;'\"]*+"
)
"""An unquoted URL, stage or glob, as in `PUT file:///d/*.csv` and `ADD JAR lib/*.jar`."""
_STRAY = r"""'|"|`|\\|\*/(?!\*)|#(?:(?<![^\n]#)|(?<=[,;] #))(?![\w>-])"""
_STRAY_DOLLARS = r"\$(?<![\w$]\$)\w*+\$"
_SETS_DELIMITER = re.compile(rb"(?i:delimiter)[ \t:]++\$")
_SLASHES = re.compile(rb"//(?<![:/]//)[ \t]*+\S")
_NOT_DIVISION = re.compile(rb"(?:^|[;,(])[ \t]*+//(?!/)[ \t]*+\S", re.MULTILINE)
_BODY = re.compile(rb"(?:\bas|(?P<block>\bdo)(?:\s+language\s+\w+)?)\s*+\Z")
_LANGUAGE = re.compile(rb"\blanguage\s++")
_PROCEDURAL = re.compile(rb"""(?i)["']?(?:plpg)?sql\b""")
_LEVEL = re.compile(rb"/\*|\*/")
_CLOSER = re.compile(rb"\*/")


class _Dialect(Struct, frozen=True):
    text: str
    """A regex for strings, quoted names and whatever else hides a comment marker."""
    telltale: str
    line: str = "--"
    nests: bool = False


_DIALECTS = (
    _Dialect(  # PostgreSQL
        r"'(?<=\b[eE]')(?:[^'\\]++|\\(?s:.)|'')*+'"
        r"|[sS](?i:(?<=from s)tdin\b[^;\n]*+;)[^\n]*+(?s:.*?\n\\\.$)"
        rf"|{_META_COMMAND}|\\[a-z;:.!?\\]|{_PLAIN}|{_DOLLARS}",
        r"\w::\w|\) ?::|#>|\b(?:plpgsql|jsonb|(?:big)?serial|bytea|timestamptz|create extension"
        r"|search_path|owner to|pg_\w+)\b|^\\[a-z]",
        nests=True,
    ),
    _Dialect(  # MySQL
        rf"{_ESCAPED}|{_BACKTICKS}|\\[gGN]|-(?<=[\w)]-)-(?=[\d(])",
        r"`|\b(?:auto_increment|engine ?=|unsigned|delimiter [$/;|]|set names|flush privileges)",
        line="--|#",
    ),
    _Dialect(  # SQL Server
        f"{_PLAIN}|{_BRACKETS}",
        r"^go\s*$|\b(?:nvarchar|dbo|nocount|declare @"
        r"|(?:from|into|table|join|update|exists) ##?\w)",
        nests=True,
    ),
    _Dialect(  # SQLite
        f"{_PLAIN}|{_BACKTICKS}|{_BRACKETS}",
        r"\b(?:autoincrement|without rowid|sqlite_\w+)|^pragma ",
    ),
    _Dialect(  # Oracle
        r"'(?:(?<=\b[qQ]')|(?<=\b[nN][qQ]'))"
        r"(?s:\[.*?\]|\{.*?\}|\(.*?\)|<.*?>|(?P<mark>[^\s\[{(<]).*?(?P=mark))'"
        rf"|^(?i:prompt|rem) [^\n]*+|{_PLAIN}",
        r"\b(?:varchar2|sysdate|dbms_\w+|nvl|package body)\b|^/$|\bn?q'",
    ),
    _Dialect(  # BigQuery, Hive and Spark
        r"""'(?<=\b[rR]')(?!'')[^'\n]*+'|"(?<=\b[rR]")(?!"")[^"\n]*+\""""
        r"""|(?s:'{3}(?!').*?'{3}|"{3}(?!").*?"{3})"""
        f"|{_ESCAPED}|{_BACKTICKS}",
        r"\b(?:int64|float64|safe_cast|struct<|lateral view|stored as|language js)",
        line="--|#",
    ),
    _Dialect(  # Snowflake
        f"{_ESCAPED}|{_DOLLARS}|://+",
        r"\b(?:warehouse|timestamp_[nl]tz|lateral flatten|language javascript)\b",
        line="--|//",
    ),
)


class _Sql(RecursiveLexer):
    def __init__(self, view: bytes, dialect: _Dialect) -> None:
        super().__init__(view)
        self.dialect = dialect
        self.hidden: list[Span] = []
        self.dollar_quoted: list[tuple[int, Span]] = []
        """The start of each such string, and the span between its quotes."""

    def file(self) -> None:
        dialect = self.dialect
        tokens = [_PATH, dialect.text, _TEMPLATE_COMMENT, r"/\*(?P<block>)"]
        stray = _STRAY if _SETS_DELIMITER.search(self.view) else f"{_STRAY}|{_STRAY_DOLLARS}"
        tokens += [f"(?:{dialect.line})(?P<line>)", f"(?:{stray})(?P<stray>)"]
        if self.view.startswith(b"#!"):
            self.line_comment(0)
        for match in self.tokens(compiled("|".join(tokens).encode(), re.M), closed=False):
            if match.lastgroup == "line":
                self.line_comment(match.start())
            elif match.lastgroup == "block":
                self._block(match.start())
            elif match.lastgroup in ("stray", "open", "unfinished"):
                self.lexed.doubts.append((match.start(), "it is malformed in every SQL dialect"))
            elif match.lastgroup == "tag":
                inside = match.end("tag"), match.end() - len(match["tag"]) - 1
                self.dollar_quoted.append((match.start(), inside))
            # The first character stays, because a backtick tells of MySQL.
            self.hidden.append((match.start() + 1, self.position))

    def _block(self, start: int) -> None:
        depth = 1
        for match in self.tokens(_LEVEL if self.dialect.nests else _CLOSER):
            depth += 1 if match[0] == b"/*" else -1
            if not depth:
                break
        self.lexed.comments.append((start, self.position))

    def code(self) -> bytes:
        return blank(self.view, self.hidden).lower()


def _first_difference(readings: list[_Sql]) -> int | None:
    first, *others = (set(reading.lexed.comments) for reading in readings)
    return min((start for other in others for start, _ in first ^ other), default=None)


def _likely(readings: list[_Sql], sound: list[_Sql]) -> list[_Sql]:
    """The sound readings in the dialects that the file's words suggest, or else all sound ones."""
    told = []
    for reading in readings:
        code = (sound[0] if sound and reading not in sound else reading).code()
        if compiled(reading.dialect.telltale.encode(), re.MULTILINE).search(code):
            told.append(reading)
    return [reading for reading in told if reading in sound] or sound + told or readings


def _mind_slashes(likely: list[_Sql], snowflake: _Sql) -> list[_Sql]:
    """Snowflake shares its telltales with other dialects, which would read `// a` as code."""
    code = likely[0].code()
    if b"delimiter" in code or not _SLASHES.search(code):
        return likely
    return [snowflake] if _NOT_DIVISION.search(code) else [*likely, snowflake]


def _bodies(reading: _Sql) -> Iterator[Span]:
    """The dollar-quoted strings that are code: those of `DO`, and of a function in SQL."""
    view = reading.view
    code = blank(reading.code(), reading.lexed.comments) if reading.dollar_quoted else b""
    for opener, (start, end) in reading.dollar_quoted:
        first, last = code.rfind(b";", 0, opener) + 1, code.find(b";", end) % (len(code) + 1)
        if not (lead := _BODY.search(code, first, opener)):
            continue
        named = [match.end() for match in _LANGUAGE.finditer(code, first, last)]
        if any(_PROCEDURAL.match(view, at) for at in named) if named else lead["block"]:
            body = view[start:end]
            has_code = blank(body, _Sql(body, _DIALECTS[0]).lex().comments).strip()
            if has_code and not _NOT_DIVISION.search(body):
                yield start, end


def _with_bodies(reading: _Sql) -> Reading:
    if reading.dialect is _DIALECTS[0]:
        reading.lexed.injections = dict.fromkeys(_bodies(reading), "plpgsql")
    return reading.lexed


def _best(view: bytes) -> _Sql:
    readings = [_Sql(view, dialect) for dialect in _DIALECTS]
    sound = [reading for reading in readings if not reading.lex().doubts]
    if sound and _first_difference(readings) is None:
        return sound[0]
    likely = _mind_slashes(_likely(readings, sound), snowflake=readings[-1])
    if (offset := _first_difference(likely)) is not None:
        likely[0].lexed.doubts.append((offset, "SQL dialects differ on what is a comment here"))
    return likely[0]


def lex(view: bytes) -> Reading:
    return _with_bodies(_best(view))


def without_bodies(view: bytes) -> Reading:
    return _best(view).lexed


def postgresql(view: bytes) -> Reading:
    reading = _Sql(view, _DIALECTS[0])
    reading.lex()
    return _with_bodies(reading)
