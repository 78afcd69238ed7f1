"""What a comment's place makes of it: documentation, or a remark on these statements."""

from commentree.checking.surroundings import Surroundings
from commentree.regexes import lazy_regex
from commentree.syntax.comments.comment import Comment
from commentree.syntax.languages import catalog
from commentree.syntax.languages.language import Language
from commentree.unit.prose import is_documentation as is_documentation

CASE = lazy_regex(r"(?:case|default|when)\b|[\w |*\"'-]+\)")
ASSERTION = lazy_regex(r"(?:self\.)?assert|expect\(")
_ITEM = lazy_regex(r"""[\[{("'|.:?]|(?!(?:try|else)\b)[\w-]+\??:(?![:=])""")
_TYPED_ASSIGNMENT = lazy_regex(r"\w+: [^=]+ = ")
_DEFINES = lazy_regex(r"(?i)(?:\w+ )?(?:function|def|defp|func|fn|sub|proc|class) [\w-]+")
"""For a language whose definitions are not known."""
_INTRODUCES = lazy_regex(r"(?i) ?(?:helper|function|method|define|create an? (?:function|class))")


def is_program(language: Language) -> bool:
    """False for data and markup, where a comment that repeats a name is a heading."""
    return "@definition.function" in catalog.query_source(language, "definitions")


def is_on_definition(comment: Comment) -> bool:
    return comment.documents and comment.owner is not None and comment.owner.role != "value"


def may_document(comment: Comment, around: Surroundings) -> bool:
    """Whether a plain comment serves as the description of a definition that others can use."""
    owner = comment.owner
    if _INTRODUCES.match(comment.body):
        return False
    if owner is None or not is_on_definition(comment):
        return owner is None and _DEFINES.match(around.line(comment.end_row + 1)) is not None
    return owner.parent is None or owner.parent.role != "function"


def statements_of(comment: Comment, around: Surroundings) -> list[str]:
    """The code that a comment speaks of. For a definition that is its first line."""
    if comment.placement == "trailing":
        return [around.line(comment.row)]
    statements = [] if around.is_amid_code(comment) else around.statements_below(comment)
    if statements and is_on_definition(comment):
        *outer, name = (comment.symbol or "").split(".")
        role = "constructor " if outer[-1:] == [name] else ""
        return [f"{role}{name} {statements[0].splitlines()[0]}"]
    return statements


def is_item(statement: str) -> bool:
    """Whether the statement is one of a list: an argument, a field, a case or a row of a table."""
    is_keyed = _ITEM.match(statement) and not _TYPED_ASSIGNMENT.match(statement)
    return bool(is_keyed) or statement.endswith(",")
