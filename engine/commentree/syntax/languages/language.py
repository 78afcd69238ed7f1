"""The schema of `grammars/<language>.toml`. docs/adding-a-language.md explains each key."""

from typing import Literal

from msgspec import Struct

Kind = Literal["line", "block", "doc", "docstring"]
Placement = Literal["standalone", "trailing", "inline"]
Reason = Literal["directive", "license", "test", "runtime", "syntax"]
Detail = Literal["comments", "everything"]
"""`everything` is the plain query. `comments` may miss definitions that have no comment, and does
not tell which are public."""
Mistake = Literal["misses", "invents", "misplaces_end"]
TagKind = Literal["comment", "statement", "output", "text", "unclosed"]
"""A statement prints nothing. `text` only looks like a tag. `unclosed` is where reading stops."""
Spacing = Literal["free", "lines", "indented", "words", "markup", "fixed"]


class Table(Struct, frozen=True, eq=False, forbid_unknown_fields=True):
    """Hashes by identity, so that what is compiled from a table can be cached cheaply."""

    __hash__ = object.__hash__


class ProtectRule(Table, frozen=True):
    reason: Reason
    starts: tuple[str, ...] = ()
    contains: tuple[str, ...] = ()
    pattern: str | None = None
    kinds: tuple[Kind, ...] = ()
    file: str | tuple[str, ...] = ()
    preamble: str | None = None
    passing: str | None = None
    followed_by: str | None = None
    attribute: str | None = None
    only_statement: bool = False
    extent: Literal["comment", "rest", "run"] = "comment"
    until: str | None = None


class LexerRule(Table, frozen=True):
    match: str | None = None
    comment: bool = False
    push: str | None = None
    pop: bool = False
    include: str | None = None
    doubt: str | None = None


class GrammarFault(Table, frozen=True):
    """A mistake that the grammar is known to make, and the only places where it makes it."""

    says: str
    does: Mistake | None = None
    inside: tuple[str, ...] = ()
    within: str | None = None

    def __post_init__(self) -> None:
        if not self.inside and not self.within:
            raise ValueError("a fault needs `inside` or `within` to say where it occurs")


class Lexer(Table, frozen=True):
    decides_for: Literal["faults", "speed", "no grammar"] | None = None
    stands_in: bool = False
    faults: tuple[GrammarFault, ...] = ()
    modes: dict[str, tuple[LexerRule, ...]] = {}
    module: str | None = None
    alone: str | None = None

    def __post_init__(self) -> None:
        if self.decides_for == "faults" and not self.faults:
            raise ValueError("a lexer that decides for faults must list them")


class Outline(Table, frozen=True):
    headers: str | None = None
    literals: tuple[str, ...] = ()
    skips: tuple[str, ...] = ()
    halts: str = ""
    filler: str | None = None
    spares: tuple[str, ...] = ()
    holds: tuple[str, ...] = ()


class Lookalike(Table, frozen=True):
    extension: str
    pattern: str
    language: str | None = None


class Layout(Table, frozen=True):
    spacing: Spacing = "fixed"
    significant: tuple[str, ...] = ()
    breaks: str = r"[(\[{,;]\n|(?:&&|\|\|| [-+*/=|])\n|\n[)\]}]"
    headers: tuple[str, ...] = ()
    positional: tuple[str, ...] = ()
    splices: str = "\\"
    trap: str | None = None
    husk: str | None = None
    python: bool = False


class TagRule(Table, frozen=True):
    kind: TagKind
    match: str


class Template(Table, frozen=True):
    host: str | None = None
    tags: tuple[TagRule, ...] = ()
    module: str | None = None
    code: str | None = None
    prelude: str = ""
    strips_before: dict[str, str] = {}
    strips_after: dict[str, str] = {}
    trims_blocks: bool = False
    keeps_ids: str | None = None


class Kernels(Table, frozen=True):
    transparent: tuple[str, ...]
    names: dict[str, str]
    data: tuple[str, ...]
    without_magics: tuple[str, ...]


class Language(Table, frozen=True):
    name: str
    title: str
    grammar: str
    tier: Literal["verified", "supported"] = "supported"
    inherits: str | None = None

    extensions: tuple[str, ...] = ()
    filenames: tuple[str, ...] = ()
    interpreters: tuple[str, ...] = ()
    aliases: tuple[str, ...] = ()
    ambiguous: tuple[str, ...] = ()
    lookalikes: tuple[Lookalike, ...] = ()
    minifiable: bool = False

    line: tuple[str, ...] = ()
    block: tuple[tuple[str, str], ...] = ()
    doc: tuple[str, ...] = ()
    inner_doc: tuple[str, ...] = ()
    back_doc: tuple[str, ...] = ()
    doc_marks: tuple[str, ...] = ()
    """Regexes for how a comment of another kind starts if a documentation tool publishes it."""
    nested: bool = False
    continuation: bool = False
    indented: bool = False
    cr_ends_line: bool = False
    encoding_line: str | None = None

    landmarks: tuple[str, ...] = ()
    suspect: tuple[str, ...] = ()
    pygments: str | None = None
    lexer: Lexer | None = None
    outline: Outline | None = None
    layout: Layout = Layout()
    template: Template | None = None
    notebook: Kernels | None = None

    scopes: tuple[str, ...] = ()
    decorations: str | None = None
    public_by_default: bool = True
    documented_by: tuple[Kind, ...] = ("doc", "docstring")
    doc_lists_parameters: bool = False
    doc_opens_with_name: bool = False
    constructor: str | None = None
    protect: tuple[ProtectRule, ...] = ()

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


class TemplateNaming(Table, frozen=True):
    """An entry of `grammars/templates/_names.json`."""

    suffixes: tuple[str, ...]
    host: str | None = None
    needs_host: bool = False
    shared: tuple[str, ...] = ()


class TemplateSign(Table, frozen=True):
    engine: str
    match: str
    hosts: tuple[str, ...] = ()


class TemplateSigns(Table, frozen=True):
    """The schema of `grammars/templates/_signs.toml`."""

    quoted: dict[str, str]
    sign: tuple[TemplateSign, ...]


class Common(Table, frozen=True):
    """The schema of `grammars/_any.toml`, which holds for every language."""

    literal_nodes: str
    unread: frozenset[str]
    protect: tuple[ProtectRule, ...]
