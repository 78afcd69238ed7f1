"""Reads one line of a comment as a short phrase: its step number, its verb and its words."""

from functools import lru_cache
from typing import NamedTuple

from commentree.english import word_list
from commentree.regexes import lazy_regex

EXPLAINS = lazy_regex(
    r"""(?ix) \b(?:
      because | since | so | therefore | thus | hence | otherwise | due | why | lest
    | as\ (?:it|we|they|the|this|there) | avoid\w* | prevent\w* | workaround | hack\w* | bugs?
    | race | unless | until | while | when\w* | only | even | though | although | but | except
    | instead | rather | without | regardless | still | yet | just | too | must | never | always
    | may | might | can | cannot | could | should | would | will | needs? | assum\w+
    | intentional\w* | deliberate\w* | for\ now | in\ case | in\ order | todo | fixme | xxx
    | note | nb | (?<!to\ )see | important | e\.g | i\.e | etc
    | to\ (?:ensure|allow|keep|make|force|preserve|trigger|simulate|reduce|save|let|support|test)
    | for\ (?:speed|safety|security|performance|consistency|efficiency|readability)
    )\b | n't\b(?!\ exist) | [?!;=<>%\#@|→—] | \s-+\s | :// | \.\s+\S"""
)
"""What gives a reason or a limit, or goes on to a second thought."""
_VERBS = word_list("plain-verbs") | word_list("telling-verbs")
_STEP = lazy_regex(r"(?i)step +\d+[a-z]? *[-:.)–—] *|\(?\d{1,2}[a-z]?[.)] +")  # noqa: RUF001
_LEAD_IN = lazy_regex(
    r"(?i)(?:(?:first,|next,|(?:then|now|finally|lastly|here),?) +)?"
    r"(?:(?:we(?:'ll| will| need to)?|let's|"
    r"(?:helper )?(?:function|method) (?:to|for|that)|helper to) +)?"
)
_TEXT = lazy_regex(r"[^\W\d][\w ,'\"`./(){}+-]{1,90}")
_TAKES_OBJECT = lazy_regex(
    r"(?i)(?!(?:with|from|into|over|like|given|then|inside|\w+(?:ed|ing|ly|s)) )"
    r"[a-z]{4,} (?:the|an?|all|each) "
)
"""How to know a verb that is in no list."""
_CHECKS_THAT = lazy_regex(
    r"(?i)(?:check|see|test|determine|verify)s? (?:to see )?(?:if|whether) (?!.*\bif\b)"
)
_CONDITIONAL = lazy_regex(
    r"(?i)(?:if (?P<first>[^,]+), )?(?P<order>.+?)(?(first)| if (?P<last>.+))"
)
_RESTRICTS = lazy_regex(r"(?i)\b(?:if|whether|where|which|not|else)\b")
_STATES_FACT = lazy_regex(
    r"(?i)(?!(?:assert|check|confirm|ensure|make|validate|verif)\w* )\w+"
    r"(?: (?!(?:that|what|if|whether) )\w+){0,2} (?:is|are|was|were|has|have) "
)
"""In "Display fields are computed", the word that could be a verb opens the subject."""
_SPECIMEN = lazy_regex(r"(?i)\b(?:foo|baz)\b| \{[ }]|\Astep \d+\Z")
"""An example of syntax, or the bare number of a step in some specification."""
_MOST_WORDS = 11
_MOST_WORDS_OF_TITLE = 4


class Phrase(NamedTuple):
    text: str
    """Without its step number, its lead-in ("Now we") and its full stop."""
    verb: str | None
    """The verb that opens the text, in its plain form."""
    is_step: bool
    condition: str
    """The words of its clause with "if", but not of "Check if". Empty if it has none."""

    @property
    def is_question(self) -> bool:
        """Whether it opens with "Check if" or the like."""
        return _CHECKS_THAT.match(self.text) is not None


def _opening_verb(text: str) -> str | None:
    word = text.partition(" ")[0].lower()
    forms = (word, word.removesuffix("s"), word.removesuffix("es")) if " " in text else (word,)
    known = next((form for form in forms if form in _VERBS), None)
    return known or (word if _TAKES_OBJECT.match(text) else None)


def is_label(line: str) -> bool:
    """Whether a line names what its code does or is, in an order or a few words, and not why."""
    text = _LEAD_IN.sub("", line.strip(), count=1)
    is_terse = text.count(" ") < _MOST_WORDS_OF_TITLE and not text.endswith(".")
    return bool(is_terse or _opening_verb(text)) and not EXPLAINS.search(text)


@lru_cache(maxsize=1024)  # A comment is read for itself, and again as a neighbour.
def read(line: str) -> Phrase | None:
    """None for a line that is too long for narration, or has a reason, a restriction or a fact."""
    text = line.strip().rstrip(".")
    if step := _STEP.match(text):
        text = text[step.end() :]
    rest = _LEAD_IN.sub("", text, count=1)
    text = rest if _opening_verb(rest) and " " in rest else text
    if text.count(" ") >= _MOST_WORDS or not _TEXT.fullmatch(text):
        return None
    if EXPLAINS.search(text) or _SPECIMEN.search(text):
        return None
    if _CHECKS_THAT.match(text):
        return Phrase(text, _opening_verb(text), step is not None, "")
    if conditional := _CONDITIONAL.fullmatch(text):
        condition, order = conditional["first"] or conditional["last"], conditional["order"]
    else:
        condition, order = "", text
    if _RESTRICTS.search(order) or (_opening_verb(order) and _STATES_FACT.match(order)):
        return None
    return Phrase(text, _opening_verb(order), step is not None, condition)
