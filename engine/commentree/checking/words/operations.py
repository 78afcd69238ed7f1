"""The English that a line of code says by itself."""

import re
from functools import cache, lru_cache

from commentree.checking.words.vocabulary import parts, word_set
from commentree.regexes import compiled, lazy_regex

_FILLER = word_set(
    """a an the this that these those its it their our we of to for from in into on at by with
    and as is are be s now here then given specified new if whether or
    has have doesn t does was were been it there"""
)

# What English calls each operation, in any language's spelling of it.
_OPERATIONS = (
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
     "import include module package library header dependency"),
    (r"^(?:raise|throw)\b", "raise throw error exception"),
    (r"^(?:break|continue)\b", "loop out"),
    (r"^(?:del|delete)\b", "delete remove"),
    (r"\.(?:append|push|push_back|add|Add)\(|\bappend\(", "add append push list"),
    (r"(?i)\bprint|\bconsole\.(?:log|write)", "print log output console message"),
    (r"(?i)\blen\(", "length"),
    (r"(?i)\bf?open\(", "open file"),
    (r"\b(?:None|null|nil|NULL|nullptr)\b", "none null nil"),
    (r"== |\bis\b", "equal"),
    (r" > ", "greater than"),
    (r" < ", "less than"),
    (r"\b0\b", "zero"),
    (r"\b1\b", "one"),
    (r"!\w|!\(|!=", "not"),
    (r"\b(?:continue|next)\b", "skip"),
    (r"\bnot\b|!\w|\b(?:None|null|nil|undefined)\b", "not no missing"),
    (r"^\W*(?:el)?if\b", "exist present provided available"),
    (r"\bif \(?(?:not |!)|(?:len\(.*\)|length|size(?:\(\))?) *(?:===?|>) *0|\"\"|''", "empty"),
    (r"(?i)mkdir|makedirs|create_dir", "directory folder ensure exist"),
    (r"(?i)\b(?:path|fs|open)\b|path\b", "file"),
    (r"\b(?:catch|except|rescue)\b|\berr\b", "error exception catch"),
    (r"\bawait\b|(?i:sleep)", "wait"),
    (r"(?i)remove|delete|unlink|rmtree|close\(|clear", "clean cleanup"),
    (r"= *(?:0|None|null|nil|[Ff]alse|\[\]|\{\}|\"\"|'');?$", "reset clear"),
    (r"^(?:const|let|var) [\[{]", "destructure unpack"),
    (r"\b(?:set[A-Z]\w*|useState)\b", "state"),
    (r"(?i)\.[lr]?(?:strip|trim)", "remove strip trim leading trailing whitespace"),
    (r"\b(?:cd|chdir|WORKDIR)\b", "change working directory"),
    (r"\binstall\b", "dependency package"),
    (r"(?i)\b(?:un)?lock\(", "acquire release mutex"),
    (r"\bfor\b.*\bif\b", "filter"),
    (r"\+=|\bsum\(", "sum accumulate total"),
)  # fmt: skip
_ON_DEFINITION = (
    (r"(?i)\bget", "getter"),
    (r"(?i)\bset", "setter"),
    (r"\b(?:__init__|constructor)\b", "constructor initialize initialise"),
    (r"\(", "function method return get"),
)
_PLURAL = lazy_regex(r"(?<= )\w{2,}[^\Wsu]s\b")
_ENDING = lazy_regex(r"(?:ies|ied|ing|ions?|es|ed|(?<!s)s|e|y)\Z")


@lru_cache(maxsize=1 << 14)
def stem(word: str) -> str:
    """Roughly the word without its ending, so that "saves" and "saving" are one."""
    root = _ENDING.sub("", word)
    return word if len(root) < 3 else root[:-1] if root[-1] == root[-2] else root


_ABBREVIATIONS = {
    stem(pair.partition("=")[0]): stem(pair.partition("=")[2])
    for pair in word_set(
        """argument=arg buffer=buf configuration=config connection=conn context=ctx counter=count
        database=db directory=dir error=err index=idx information=info initialize=init length=len
        maximum=max message=msg minimum=min number=num object=obj parameter=param request=req
        response=resp string=str value=val application=app average=avg command=cmd
        document=doc environment=env integer=int package=pkg previous=prev source=src temporary=tmp
        destination=dest dependency=dep image=img button=btn column=col extension=ext
        reference=ref logger=log"""
    )
}


def content(text: str) -> list[str]:
    """The words of a text, but for those that only join the others."""
    return [word for word in parts(text) if word not in _FILLER]


@cache
def _patterns_by_stem(is_definition: bool) -> dict[str, list[str]]:
    patterns: dict[str, list[str]] = {}
    for pattern, words in _ON_DEFINITION if is_definition else _OPERATIONS:
        for word in words.split():
            patterns.setdefault(stem(word), []).append(pattern)
    return patterns


def performs(code: str, root: str, is_definition: bool) -> bool:
    """Whether the word with this stem names something that the code does."""
    patterns = _patterns_by_stem(is_definition).get(root, ())
    return any(compiled(pattern, re.MULTILINE).search(code) for pattern in patterns)


def speaks_of_many(phrase: str, code: str) -> bool:
    """Whether the phrase has a plural that the code lacks, as a heading over a group does."""
    return not set(_PLURAL.findall(phrase.lower())) <= set(parts(code))


def abbreviated(root: str) -> str:
    """How code usually shortens the word with this stem."""
    return _ABBREVIATIONS.get(root, root)
