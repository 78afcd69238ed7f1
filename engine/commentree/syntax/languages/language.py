"""The schema of `grammars/<language>.toml`.

Regexes that run on code see UTF-8 bytes with LF line endings, and `^` matches at each line.
"""

from typing import Generic, Literal, TypeVar

from msgspec import field

from commentree.syntax.languages.tables import ForLanguages, Table
from commentree.syntax.languages.template_tables import Kernels, Template

Kind = Literal["line", "block", "doc", "docstring"]
Placement = Literal["standalone", "trailing", "inline"]
Reason = Literal["directive", "license", "test", "runtime", "syntax"]
Place = Literal["anywhere", "opening", "first", "only"]
"""Where a line stands among those of its block comment, or its run of line comments. An `opening`
line continues no sentence. Each place is also all those before it."""
Detail = Literal["comments", "everything"]
"""`everything` is the plain query. `comments` may miss definitions that have no comment, and does
not tell which are public."""
Mistake = Literal["misses", "invents", "misplaces_end"]
Spacing = Literal["free", "lines", "indented", "words", "markup", "fixed"]
"""What may always change. `free`: indentation, spaces, line breaks and endings. `markup`: the same,
but a comment is no space. `lines`: not breaks. `words`: not endings either. `indented`: only
endings. Unless it is `markup` or `fixed`, more may change if the tree stays the same."""


Why = TypeVar("Why", bound=str)


class CommentRule(ForLanguages, Generic[Why], frozen=True):
    """A sign that a program reads a comment. Every condition that is given must hold.

    The name of its table gives the verdict: `[[protect]]` if that is certain, else `[[guard]]`.
    A regex may include a term of `grammars/_terms.toml` as `<NAME>`.
    """

    reason: Why
    """For a guard this is a clause, in which `{}` stands for the group `word` of `line`."""
    extent: Literal["line", "comment", "rest", "run"] | None = None
    """How much of the run of comments it covers. By default the `comment`, or with `line` the
    `rest` from that line on."""
    until: str | None = None
    """The extent ends with the first later comment in which this is found."""
    directive: str | None = None
    """Matches a directive whose program ignores whatever follows, which is then free to reword.
    One whose reason follows a separator such as `--` needs none."""

    # The file.
    path: str | None = None
    """For a guard only, since what is protected may depend on nothing but the content."""
    file: str | tuple[str, ...] = ()
    """Searched in the whole file; of a list, one must be found."""
    code: str | None = None
    """Searched in the file without its comments."""
    alias: str | None = None
    """Finds the variables that `{alias}` stands for in `code`."""
    unread_template: bool = False
    """The file is not read as a template."""

    # The comment.
    starts: tuple[str, ...] = ()
    """Regexes for the start of its words. To protect, give this or `contains`: both are fast."""
    contains: tuple[str, ...] = ()
    """Literals in lower case. One of these or of `starts` is enough."""
    pattern: str | None = None
    """Searched in the comment, markers included."""
    unless_all: str | None = None
    """The rule does not hold if this matches all that its extent reaches, markers included."""
    kinds: tuple[Kind, ...] = ()
    placements: tuple[Placement, ...] = ()

    # The code around it.
    header: bool = False
    """No code stands before the comment."""
    preamble: str | None = None
    """Matches all of the file before the comment."""
    before: str | None = None
    """Searched in the last bytes of code before the comment."""
    after: str | None = None
    """Matches right after the comment, or after any number of matches of `passing`."""
    passing: str | None = None
    attribute: str | None = None
    """Searched between its definition's first lead and the name."""
    only_statement: bool = False
    """Nothing follows it in its definition."""
    read_as_doc: bool = False
    """It is a Python docstring that a `__doc__` in its file may read."""

    # One of its lines, without markers.
    line: str | None = None
    """Matches the line's start. The keys below need it."""
    unless: str | None = None
    following: str | None = None
    """Matches the next line's start."""
    where: Place = "opening"
    glued: bool = False
    """No space parts the line from the comment's marker."""
    terse: bool = False
    """The line is no sentence."""
    foreign: bool = False
    """The group `word` is no name in the file's code."""
    uncommon: bool = False
    """The group `word` is no common English word."""
    not_in_table: bool = False
    """The comment is no row's label in a table, where each row ends with a different comment."""
    even_code: bool = False
    """The rule also holds for a line that looks like commented-out code."""


class LexerRule(Table, frozen=True):
    """One rule of a mode. The earliest match wins, and among equals the first rule."""

    match: str | None = None
    """Use named groups for back-references. A `comment` without it has the language's markers."""
    comment: bool = False
    push: str | None = None
    pop: bool = False
    include: str | None = None
    """Another mode, whose rules stand here."""
    doubt: str | None = None
    """A match degrades the file, for this reason."""


class GrammarFault(Table, frozen=True):
    """A mistake that the grammar is known to make, and the only places where it makes it."""

    says: str
    """The rest of a sentence that starts "The grammar"."""
    does: Mistake | None = None
    inside: tuple[str, ...] = ()
    """Types of node that the comment starts in. `ERROR` is code that the grammar rejects."""
    within: str | None = None
    """A regex in whose match the comment starts."""

    def __post_init__(self) -> None:
        if not self.inside and not self.within:
            raise ValueError("a fault needs `inside` or `within` to say where it occurs")


class Lexer(Table, frozen=True):
    decides_for: Literal["faults", "speed", "no grammar"] | None = None
    """Why the lexer decides. Without a reason, it takes over only where the tree has errors. "no
    grammar" needs `pygments` as a second reader, and `fixed` spacing."""
    stands_in: bool = False
    """It spares the parse where no symbols are wanted, unless it has a doubt."""
    faults: tuple[GrammarFault, ...] = ()
    modes: dict[str, tuple[LexerRule, ...]] = field(default_factory=dict)
    """Lexing starts in `code`. Ending in a pushed mode degrades, unless its name starts with
    `_`."""
    module: str | None = None
    """In place of modes, `name` or `name:function` in `syntax/comments/lexers/`."""
    outer: str | None = None
    """The function that leaves out embedded code which release 0.1.0 did not read."""

    def __post_init__(self) -> None:
        if self.decides_for == "faults" and not self.faults:
            raise ValueError("a lexer that decides for faults must list them")


class Outline(Table, frozen=True):
    """How to parse less for symbols, by emptying `{ }` blocks. Add one only if it saves a quarter
    of the time. A change can alter stored ids. In TOML, `like` takes another language's outline."""

    headers: str | None = None
    """Read definitions from indentation instead: a regex with a group `name`, and a group
    `function` unless it is a type. The lexer must report strings and headers."""
    literals: tuple[str, ...] = ()
    """The strings that an emptied block may hold."""
    skips: tuple[str, ...] = ()
    """What else to pass over between blocks."""
    halts: str = ""
    """Characters that keep a block whole. Where the query decides, they cover every opener."""
    filler: str | None = None
    """Its first group is a line to blank, unless a comment is on it or directly before it."""
    spares: tuple[str, ...] = ()
    """Verbose regexes whose group (for one named `whole`, the match) is cut out, likewise."""
    holds: tuple[str, ...] = ()
    """Their last character lies in a block with a definition. Without them, any block may."""


class Lookalike(Table, frozen=True):
    extension: str
    pattern: str
    language: str | None = None


class Layout(Table, frozen=True):
    """Which white space the language ignores. By default: blank lines, and space at a line's
    end."""

    spacing: Spacing = "fixed"
    significant: tuple[str, ...] = ()
    """White space with a meaning, which must match alike in both versions. These regexes see a
    comment as a run of the byte FF, with FE for its line breaks."""
    breaks: str = r"[(\[{,;]\n|(?:&&|\|\|| [-+*/=|])\n|\n[)\]}]"
    """Where a line break may come or go: searched in it and the two bytes on each side."""
    headers: tuple[str, ...] = ()
    """Directives that count only at the file's start, held by the first group."""
    positional: tuple[str, ...] = ()
    """Comments that count only in one place; the first group names what they belong to."""
    splices: str = "\\"
    """The characters that continue a line."""
    trap: str | None = None
    """A comment in which some compiler would read code."""
    interpolation: str | None = None
    """Its group is each piece of code that is run inside a comment. Other matches are skipped."""
    husk: str | None = None
    """The node type of braces that may go with the comment that they hold."""
    python: bool = False
    """Python's `ast` judges the file, where it can parse it."""


class Language(Table, frozen=True):
    name: str
    title: str
    grammar: str
    tier: Literal["verified", "supported"] = "supported"
    inherits: str | None = None
    """Its queries and keys apply, apart from names and outline. `protect` adds up."""

    extensions: tuple[str, ...] = ()
    filenames: tuple[str, ...] = ()
    interpreters: tuple[str, ...] = ()
    aliases: tuple[str, ...] = ()
    ambiguous: tuple[str, ...] = ()
    """Extensions that yield to `linguist-language`, a shebang and a modeline."""
    lookalikes: tuple[Lookalike, ...] = ()
    """A file that matches one is in that language instead, or in none."""
    minifiable: bool = False
    """A file with very long lines counts as minified."""

    line: tuple[str, ...] = ()
    """Openers. Here and below, a marker that starts with `re:` is a regex."""
    block: tuple[tuple[str, str], ...] = ()
    doc: tuple[str, ...] = ()
    inner_doc: tuple[str, ...] = ()
    back_doc: tuple[str, ...] = ()
    """`doc` documents the next definition, `inner_doc` the one around, this the one before."""
    doc_marks: tuple[str, ...] = ()
    """Regexes for how a comment of another kind starts if a documentation tool publishes it."""
    nested: bool = False
    continuation: bool = False
    """A backslash continues a line comment."""
    indented: bool = False
    """A comment that is indented deeper than a definition is not about it."""
    cr_ends_line: bool = False
    encoding_line: str | None = None
    """A regex for the file's start, whose first group names its encoding."""

    landmarks: tuple[str, ...] = ()
    """Regexes for where the queries must look, besides comment openers."""
    suspect: tuple[str, ...] = ()
    """Regexes for code that the grammar misreads without an error."""
    pygments: str | None = None
    """The name of its Pygments lexer, which must agree where no lexer backs a broken tree."""
    lexer: Lexer | None = None
    outline: Outline | None = None
    layout: Layout = Layout()
    template: Template | None = None
    notebook: Kernels | None = None

    scopes: tuple[str, ...] = ()
    """Regexes with a group `name`, in place of `definitions.scm`. They need a deciding lexer."""
    decorations: str | None = None
    """Words that derail the grammar, blanked for symbols unless a group took part. Likewise."""
    public_by_default: bool = True
    documented_by: tuple[Kind, ...] = ("doc", "docstring")
    doc_lists_parameters: bool = False
    doc_opens_with_name: bool = False
    constructor: str | None = None
    """A regex for the function whose parameters a type's documentation lists."""
    protect: tuple[CommentRule[Reason], ...] = ()

    @property
    def has_grammar(self) -> bool:
        return not (self.lexer and self.lexer.decides_for == "no grammar")

    @property
    def decided_by(self) -> Literal["query", "lexer"]:
        if self.lexer:
            return "lexer" if self.lexer.decides_for else "query"
        return "lexer" if self.template or self.notebook else "query"

    @property
    def why(self) -> str:
        """One sentence on why the lexer decides, or on what checks the query."""
        if self.notebook:
            return "Each code cell is read in its own language."
        if self.template and not self.lexer:
            return "Its tags are set aside, and the rest is read in the language that it prints."
        if not self.lexer:
            return "Pygments must agree where the grammar cannot parse a file."
        if not self.has_grammar:
            return "No usable grammar comes with the install."
        if self.lexer.decides_for == "faults":
            return f"The grammar {self.lexer.faults[0].says}."
        if self.lexer.decides_for == "speed":
            return "The lexer gives the query's answer faster."
        return "A lexer takes over where the grammar cannot parse a file."


class Common(Table, frozen=True):
    """The schema of `grammars/_any.toml`, which holds for every language."""

    literal_nodes: str
    unread: frozenset[str]
    """The rivals of an ambiguous extension that are not read."""
    protect: tuple[CommentRule[Reason], ...]
