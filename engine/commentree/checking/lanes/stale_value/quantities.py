"""A duration, a size or a count in a comment, against the numbers on its line of code."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from commentree.checking.detector import Mark
from commentree.checking.lanes.stale_value import amounts
from commentree.checking.lanes.stale_value.amounts import Amount
from commentree.checking.lanes.stale_value.notes import Number, wrong_value
from commentree.checking.lanes.stale_value.statement import statement_of
from commentree.checking.parsed import ParsedFile, ParsedUnit
from commentree.checking.words.vocabulary import parts
from commentree.english import word_list
from commentree.regexes import compiled, lazy_regex

_MOST_WORDS, _LONGEST = 12, 600
_STRING = lazy_regex(r""""(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'""")
_ARITHMETIC = lazy_regex(r"[\w)] ?[-+/%] ?[\w(]|[a-zA-Z_)] ?\* ?\d|\d ?\* ?(?!time\.)[a-zA-Z_]")
_COUNT = r"(?i)\b{} (?:times|retries|attempts|tries)\b"
_RELATES = lazy_regex(
    r"""(?xi) [<>~=+*/] | \b(?: than | least | over | under | within | beyond | past | exceed\w*
    | so | because | since | but | if | was | were | not | from | per | each | plus | extra | more
    | about | approx\w* | around | roughly | total | half | default\w* | should | e\.g | only
    | before | after | enough | takes? | already | instead | another | remaining | which | would
    | longer | shorter | at\ most | up\ to | below | above | to\ be | until | ensure | that )\b"""
)
_NAMES = {
    "time": word_list("time-names"),
    "size": word_list("size-names"),
    "": word_list("count-names"),
}
_MULTIPLES = {
    "time": r"\b(?:60|3600|1000)\b.*\*|\*.*\b(?:60|3600|1000)\b",
    "size": r"\b1024\b.*\*|\*.*\b1024\b|<< ?[123]0\b",
}
_BIT_FIELD = lazy_regex(r"\b(\w+) ?: ?(\d+) ?;")
_WIDTH = lazy_regex(r"(?m)^\W*(\w+): (\d+) bits?\b")


class LineAmounts(NamedTuple):
    """The numbers in a comment and on its line of code."""

    said: list[Amount]
    coded: list[Amount]
    code: str


def _read(file: ParsedFile, unit: ParsedUnit) -> LineAmounts | None:
    said = amounts.in_prose(unit.body) if len(unit.body) <= _LONGEST else []
    code = _STRING.sub('""', statement_of(file, unit)) if said else ""
    coded = amounts.in_code(code) if code else []
    return LineAmounts(said, coded, code) if coded else None


def _is_what_the_code_sets(said: Amount, coded: Amount, code: str, body: str) -> bool:
    if not said.measure and not compiled(_COUNT.format(said.text)).search(body):
        return False
    if coded.measure:
        return coded.measure == said.measure
    is_multiple = said.measure and compiled(_MULTIPLES[said.measure]).search(coded.text)
    return bool(is_multiple) or not _NAMES[said.measure].isdisjoint(parts(code))


def _plainly_differs(reading: LineAmounts, body: str) -> bool:
    """Whether a short comment has one quantity, its line one number, and nothing relates them."""
    if len(reading.said) > 1 or len(reading.coded) > 1 or len(body.split()) > _MOST_WORDS:
        return False
    said, coded = reading.said[0], reading.coded[0]
    if coded.number <= 0 or _RELATES.search(body) or _ARITHMETIC.search(reading.code):
        return False
    # A test waits a little longer than what it waits for, and a loop waits many times.
    is_just_over = any(
        said._replace(number=said.number * share).could_be(coded) for share in (1.1, 1.25)
    )
    if is_just_over or (not said.measure and abs(said.number - coded.number) == 1):
        return False
    return _is_what_the_code_sets(said, coded, reading.code, body)


def notes(file: ParsedFile, unit: ParsedUnit) -> Iterator[Mark | Number]:
    reading, body = _read(file, unit), unit.body.strip()
    if reading is None:
        return
    coded = ", ".join(amount.text for amount in reading.coded)
    shape = re.sub(r"[\d\W]+", " ", reading.code)
    for said in dict.fromkeys(reading.said):
        if any(map(said.could_be, reading.coded)):
            yield Number(unit.index, said.text, coded, shape, agrees=True)
            continue
        if _plainly_differs(reading, body):
            is_fact = body.rstrip(".") == said.text and bool(reading.coded[0].measure)
            yield wrong_value(unit.index, said.text, coded, is_fact)
        if (said.measure or said.number > 1) and not compiled(
            rf"(?i)(?:step )?{said.text}[.):]"
        ).match(body):
            is_loose = bool(_RELATES.search(body)) or len(reading.said) > 1
            yield Number(unit.index, said.text, coded, shape, agrees=False, is_loose=is_loose)


def bit_widths(file: ParsedFile, unit: ParsedUnit) -> Iterator[Mark]:
    """The widths that the comment on a struct lists, against its bit fields."""
    if listed := _WIDTH.findall(unit.body):
        widths = dict(_BIT_FIELD.findall(file.code_of(unit).text))
        for name, width in listed:
            if widths.get(name, width) != width:
                yield wrong_value(unit.index, f"{name}: {width} bits", widths[name], True)
