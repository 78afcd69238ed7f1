"""The English that a line of code says by itself."""

import re
from functools import cache

from commentree.audit.words.vocabulary import parts, word_set

_FILLER = word_set(
    """a an the this that these those its it their our we of to for from in into on at by with
    and as is are be s now here then given specified new summary brief"""
)

# What English calls each operation, in any language's spelling of it.
_OPERATIONS = tuple(
    (re.compile(pattern), words)
    for pattern, words in (
        (r"\+\+|\+= *1\b|\+ *1\b", "increment increase add one 1 counter variable value"),
        (r"--|-= *1\b|- *1\b", "decrement decrease subtract one 1 counter variable value"),
        (r"\+", "add increment increase sum plus"),
        (r" -[ =]", "subtract decrement decrease minus"),
        (r" \*[ =]", "multiply times"),
        (r" /[ =]", "divide"),
        (r"[^=!<>]=(?![=>])",
         "set assign store initialize initialise init define declare variable value"),
        (r"[^=!<>]= .*[(\[.]", "get"),
        (r"[^=!<>]= .*(?: [-+*/] |\()", "calculate compute"),
        (r"=.*(?:\bnew\b|\bmake\b|\b(?:New|[A-Z])\w*[({]|[\[{][\]}])",
         "create make construct instantiate instance object"),
        (r"\[\]|\blist\(\)", "empty list array"),
        (r"\{\}|\bdict\(\)", "empty dict dictionary object map"),
        (r"\w\(", "call invoke function method"),
        (r"^\W*(?:else )?(?:el)?if\b", "check test see if whether"),
        (r"^(?:for|foreach|while)\b|\.forEach\(", "loop iterate go over through each every all"),
        (r"^return\b", "result value"),
        (r"^(?:import|from|use|using|#include)\b|\brequire\(",
         "import include module package library header"),
        (r"^(?:raise|throw)\b", "raise throw error exception"),
        (r"^(?:break|continue)\b", "loop out"),
        (r"^(?:del|delete)\b", "delete remove"),
        (r"\.(?:append|push|push_back|add|Add)\(|\bappend\(", "add append push list"),
        (r"(?i)\bprint|\bconsole\.(?:log|write)", "print log output console"),
        (r"(?i)\blen\(", "length"),
        (r"(?i)\bf?open\(", "open file"),
        (r"\b(?:None|null|nil|NULL|nullptr)\b", "none null nil"),
        (r"== |\bis\b", "equal"),
        (r" > ", "greater than"),
        (r" < ", "less than"),
        (r"\b0\b", "zero"),
        (r"\b1\b", "one"),
        (r"!\w|!\(|!=", "not"),
        (r"\|\|", "or"),
    )
)  # fmt: skip
_ON_DEFINITION = (
    (re.compile(r"(?i)\bget"), "getter"),
    (re.compile(r"(?i)\bset"), "setter"),
    (re.compile(r"\b(?:__init__|constructor)\b"), "constructor initialize initialise"),
    (re.compile(r"\("), "function method return get"),
    (re.compile(r"\bget;"), "or"),
)
_CALLEE_OR_KEYWORD = re.compile(r"\w+(?=!? ?\()|^(?:return|if|for|while|import|throw|raise)\b")
_ENDING = re.compile(r"(?:ies|ied|ing|es|ed|(?<!s)s|e|y)\Z")


def _stem(word: str) -> str:
    stem = _ENDING.sub("", word)
    return word if len(stem) < 3 else stem[:-1] if stem[-1] == stem[-2] else stem


_ABBREVIATIONS = {
    _stem(pair.partition("=")[0]): _stem(pair.partition("=")[2])
    for pair in word_set(
        """argument=arg buffer=buf configuration=config connection=conn context=ctx counter=count
        database=db directory=dir error=err index=idx information=info initialize=init length=len
        maximum=max message=msg minimum=min number=num object=obj parameter=param request=req
        response=resp string=str value=val"""
    )
}


def content(text: str) -> list[str]:
    """The stems of its words, but for those that only join the others."""
    return [_stem(word) for word in parts(text) if word not in _FILLER]


@cache
def _stems(words: str) -> frozenset[str]:
    return frozenset(map(_stem, words.split()))


@cache
def any_operation() -> frozenset[str]:
    return _stems(" ".join(words for _, words in _OPERATIONS + _ON_DEFINITION))


def of_code(code: str, is_definition: bool) -> set[str]:
    """The stems of the words for what it does."""
    table = _ON_DEFINITION if is_definition else _OPERATIONS
    return {stem for pattern, words in table if pattern.search(code) for stem in _stems(words)}


def opens_with_verb(phrase: str, code: str, is_definition: bool) -> bool:
    """A verb is a word for an operation, a keyword, or either end of a function's name."""
    names = filter(None, map(content, _CALLEE_OR_KEYWORD.findall(code)))
    verbs = {stem for name in names for stem in (name[0], name[-1])}
    return content(phrase)[0] in verbs | of_code(code, is_definition)


def abbreviated(stem: str) -> str:
    """How code usually shortens the word."""
    return _ABBREVIATIONS.get(stem, stem)
