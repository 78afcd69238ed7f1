"""Judges phrases without a verb, and knows a label in a series, which is left alone."""

from commentree.checking.lanes.noise import phrase as phrases
from commentree.checking.lanes.noise import places
from commentree.checking.lanes.noise.kinds import Noise
from commentree.checking.lanes.noise.overlap import overlap
from commentree.checking.lanes.noise.phrase import Phrase
from commentree.checking.surroundings import Surroundings
from commentree.checking.words.vocabulary import parts
from commentree.regexes import lazy_regex
from commentree.syntax.comments.comment import Comment

TEST_PHASES = {"Assert", "Setup", "Verify", "Execute", "Test", "Cleanup"}
_PLURAL = lazy_regex(r"(?<= )\w{2,}[^\Wsu]s\b")
_BRANCH = lazy_regex(r"\W*(?:else ?)?(?:if|elif|elsif|unless|guard)\b")
_OPENS_BRANCH = lazy_regex(r"\b(?:if|elif|else|case|default|catch|except|when)\b.*[:{]\Z|=> *\{\Z")


def _is_label(comment: Comment) -> bool:
    """Whether the comment is a few words without a verb."""
    text = comment.body.strip()
    phrase = phrases.read(text)
    if phrase is None:
        return comment.placement == "trailing" or text.count(" ") < 4
    return not phrase.verb or phrase.text in TEST_PHASES


def is_in_series(phrase: Phrase, comment: Comment, around: Surroundings) -> bool:
    """Whether a phrase that may open with a verb is one label among others: "List command"."""
    is_terse = " " not in phrase.text or phrase.text.isupper() or phrase.text.istitle()
    may_be_label = is_terse or comment.placement == "trailing"
    return may_be_label and any(map(_is_label, around.neighbours(comment)))


def judge(
    phrase: Phrase, comment: Comment, statements: list[str], around: Surroundings
) -> Noise | None:
    """A phrase without a verb is noise only where it repeats one statement, and is in no series."""
    if (
        phrase.condition
        or len(statements) != 1
        or places.is_item(statements[0])
        or not places.is_program(comment.marker.language)
    ):
        return None
    head = statements[0].partition("\n")[0]
    words = overlap(phrase.text, head, places.is_on_definition(comment))
    if phrase.text.lower() == "constructor" and words.shared:
        return Noise("restatement", is_sure=True)
    if words.own or words.plain or len(words.shared) < 2:
        return None
    if phrase.text.isupper() or phrase.text.lower().startswith("no "):
        return None
    # A plural that the code lacks heads a group.
    if not set(_PLURAL.findall(phrase.text.lower())) <= set(parts(head)):
        return None
    is_field = comment.owner and comment.owner.role == "type" and not comment.documents
    if is_field or places.CASE.match(head):
        return None
    if _OPENS_BRANCH.search(around.line_above(comment)) or _BRANCH.match(head):
        return None
    if any(map(_is_label, around.neighbours(comment))):
        return None
    return Noise("restatement", is_sure=not comment.documents)
