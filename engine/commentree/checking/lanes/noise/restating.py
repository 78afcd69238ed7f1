"""Judges whether a phrase says only what the code beside it says."""

import re

from commentree.checking.lanes.noise import labels, places
from commentree.checking.lanes.noise.kinds import Noise, NoiseKind
from commentree.checking.lanes.noise.overlap import Overlap, overlap
from commentree.checking.lanes.noise.phrase import Phrase
from commentree.checking.surroundings import Surroundings
from commentree.checking.words.vocabulary import parts
from commentree.english import word_list
from commentree.regexes import lazy_regex
from commentree.syntax.comments.comment import Comment

_QUALIFIERS = word_list("qualifiers")
_TESTS = lazy_regex(r"\b(?:(?:el|els)?if|unless|guard)\b| \? ")
_SETTING = lazy_regex(r"[\w.\"-]+ *[:=]")
_PURPOSE = lazy_regex(r"(?<!check)(?<!wait)(?<!look) (?:for|to) (?!the |an? ).*|\(.*", re.I)
_ASIDE = lazy_regex(r" \(.*| for \w+(?: \w+)?\Z")
_NAMING_VERBS = {"build", "create", "define", "get", "initialise", "initialize"}
_HANDLER = lazy_regex(r"\W*(?:except|catch|rescue)\b")
_TEST_NAME = lazy_regex(r"(?:\A|\.)[Tt]ests?(?![a-z])")
_CHECKING_VERBS = {"assert", "check", "confirm", "ensure", "make", "validate", "verify"}
_LINES_OF_SHORT_STATEMENT = 3
_LINES_AT_A_GLANCE = 12


def _names_its_value(phrase: Phrase, words: Overlap) -> bool:
    """Whether it only tells what a statement gets, makes or tests, mostly in the code's words."""
    is_naming = phrase.is_question or phrase.verb in _NAMING_VERBS
    if not is_naming or len(words.own) > 2 or len(words.shared) <= max(2, len(words.own)):
        return False
    aside = _ASIDE.search(phrase.text)
    return not aside or set(words.own).isdisjoint(parts(aside[0]))


def _adds_little(phrase: Phrase, words: Overlap) -> bool:
    """One word of its own is mostly a synonym, unless it gives a purpose or an expectation."""
    if not words.own:
        return " " in phrase.text
    if _names_its_value(phrase, words):
        return True
    purpose = _PURPOSE.search(phrase.text)
    if (purpose and words.own[0] in parts(purpose[0])) or phrase.verb in ("assert", "verify"):
        return False
    if phrase.is_step:
        return len(words.own) <= 1 + bool(words.shared)
    return len(words.own) == 1 and len(words.shared) + len(words.plain) > 1 and bool(words.shared)


def _spells_out(condition: str, lines: list[str]) -> bool:
    """Whether a test in the code has the condition's words, so that the comment gives none."""
    tests = "\n".join(filter(_TESTS.search, lines))
    return bool(tests) and not overlap(condition, tests).own


def _names_a_case(phrase: Phrase, statement: str) -> bool:
    """Whether the phrase says what a test tries, or what a branch of a switch is for."""
    if phrase.verb == "test" or places.CASE.match(statement):
        return True
    return places.ASSERTION.match(statement) is not None and phrase.verb not in _CHECKING_VERBS


def _is_in_test(comment: Comment, statements: list[str]) -> bool:
    """In a test, a word that the code lacks tells what is being tried, or what is expected."""
    return bool(_TEST_NAME.search(comment.symbol or "")) or any(
        map(places.ASSERTION.match, statements)
    )


def _judge_sentence(
    phrase: Phrase, comment: Comment, statements: list[str], around: Surroundings
) -> Noise | None:
    """A phrase that opens with a verb is sure noise if the code has each of its words."""
    on_definition = places.is_on_definition(comment)
    lines = "\n".join(statements).split("\n")
    is_short = len(statements) == 1 and len(lines) <= _LINES_OF_SHORT_STATEMENT
    kind: NoiseKind = "step" if phrase.is_step else "restatement" if is_short else "heading"
    handler = filter(_HANDLER.match, [around.line_above(comment)])
    words = overlap(phrase.text, "\n".join([*lines[:_LINES_AT_A_GLANCE], *handler]), on_definition)
    if not _QUALIFIERS.isdisjoint(words.own) or any(word.isdigit() for word in words.own):
        return None
    if phrase.condition and not _spells_out(phrase.condition, lines[:_LINES_OF_SHORT_STATEMENT]):
        return None
    if not words.own and (words.shared or " the " in phrase.text):
        is_doubtful = places.is_item(statements[0]) or " (" in phrase.text or phrase.condition
        return Noise(kind, is_sure=not (is_doubtful or places.may_document(comment, around)))
    is_described = phrase.text.lower().startswith(f"{phrase.verb}s ")
    if is_described or comment.placement == "trailing" or places.may_document(comment, around):
        return None
    if places.is_item(statements[0]) or _is_in_test(comment, statements):
        return None
    lines += [comment.symbol or "", around.line_above(comment)]
    lines += around.lines_below(comment, _LINES_AT_A_GLANCE)
    is_likely = _adds_little(phrase, overlap(phrase.text, "\n".join(lines)))
    return Noise(kind, is_sure=False) if is_likely else None


def judge(phrase: Phrase, comment: Comment, around: Surroundings) -> Noise | None:
    """`comment` is the last of its unit, and so the one that touches the code."""
    statements = places.statements_of(comment, around)
    if phrase.text.title() in labels.TEST_PHASES or not statements:
        return None
    if not places.is_program(comment.marker.language) and _SETTING.match(statements[0]):
        return None
    if not (phrase.verb or phrase.is_step):
        return labels.judge(phrase, comment, statements, around)
    if labels.is_in_series(phrase, comment, around) or _names_a_case(phrase, statements[0]):
        return None
    return _judge_sentence(phrase, comment, statements, around)
