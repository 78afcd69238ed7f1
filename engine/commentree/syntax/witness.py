"""Pygments as a second witness: a lexer that shares no mistake with the grammar."""

from commentree.syntax.language import Language
from commentree.syntax.lexers.result import Lexed
from commentree.syntax.markers import Span, blank, markers_of


def ask_pygments(view: bytes, language: Language) -> Lexed | None:
    if language.witness is None:
        return None
    from pygments.lexers import get_lexer_by_name

    lexer = get_lexer_by_name(language.witness, stripnl=False)
    has_docs = any(marker.kind == "doc" for marker in markers_of(language).declared)
    lexed, position = Lexed(), 0
    for token, text in lexer.get_tokens(view.decode()):
        start, position = position, position + len(text.encode())
        name = str(token)
        is_comment = name.startswith("Token.Comment") and "Preproc" not in name
        if is_comment or (has_docs and name == "Token.Literal.String.Doc"):
            lexed.comments.append((min(start, len(view)), min(position, len(view))))
    return lexed


def first_disagreement(view: bytes, ours: list[Span], theirs: list[Span]) -> int | None:
    """The first byte, white space and a shebang aside, that only one side calls a comment."""
    start = len(view.partition(b"\n")[0]) if view.startswith(b"#!") else 0
    spaces = bytes.maketrans(b"\t\n\v\f", b"    ")
    one, other = (blank(view, spans)[start:].translate(spaces) for spans in (ours, theirs))
    if one == other:
        return None
    return next(i for i, (a, b) in enumerate(zip(one, other, strict=True), start) if a != b)
