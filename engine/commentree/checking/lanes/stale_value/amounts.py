"""Numbers with their units, as prose and as code write them, and whether two can be the same."""

import math
import re
from collections.abc import Iterator
from typing import NamedTuple

from commentree.regexes import lazy_regex

_TIME = {
    "ns nanos nanosecond nsec": 1e-9,
    "us µs micros microsecond usec": 1e-6,
    "ms millis millisecond msec": 1e-3,
    "s sec second": 1.0,
    "min minute": 60.0,
    "h hr hour": 3600.0,
    "day": 86400.0,
    "week": 604800.0,
}
_SIZE = {"byte": 1.0, "kb kib kilobyte": 2.0**10, "mb mib megabyte": 2.0**20, "gb gib": 2.0**30}
_UNITS = {
    word + plural: (measure, scale)
    for measure, table in (("time", _TIME), ("size", _SIZE))
    for words, scale in table.items()
    for word in words.split()
    for plural in (("", "s") if len(word) > 2 else ("",))
}
_SCALES = {"time": [*_TIME.values()], "size": [*_SIZE.values(), 1 / 8], "": [1.0]}
_UNIT = "|".join(sorted(_UNITS, key=len, reverse=True))
_ROUNDING = 0.08
"""Prose rounds, and calls 1,000 bytes a kilobyte."""

IN_PROSE = (
    rf"(-?\d{{1,3}}(?:,\d{{3}})+|-?\d{{1,20}}(?:\.\d+)?)(?:[ -]?((?i:{_UNIT})))?(?![\w%]|\.\d)"
)
_IN_PROSE = lazy_regex(rf"(?<![\w.#/$-]){IN_PROSE}")
_NUMBER = (
    r"(?:0[xX][\da-fA-F_]{1,20}|\d[\d_]{0,24}(?:\.\d+)?(?:[eE]-?\d\d?)?)"
    r"(?:[uUlLfF]{1,3}|[ui]\d\d?)?"
)
_FACTOR = rf"(?:\(?{_NUMBER}(?: ?(?:<<|\*\*) ?\d\d?)?\)?|time\.[A-Z][a-z]+\b(?<=[dre])(?![({{]))"
IN_CODE = rf"-?{_FACTOR}(?: ?\* ?{_FACTOR}){{0,8}}"
_IN_CODE = lazy_regex(
    rf"""(?x) (?: (?i: (?:from_?|of|::|\b) (?P<before>{_UNIT}) ) [(=] )?
    (?<![\w.]) (?P<product>(?-x:{IN_CODE}))
    (?: (?: ,\ ?TimeUnit\. | \. ) (?i: (?P<after>{_UNIT}) ) )? (?![\w.])"""
)


class Amount(NamedTuple):
    text: str
    number: float
    measure: str = ""
    """`time`, `size`, or empty for a bare number."""
    scale: float = 1.0

    def could_be(self, other: "Amount") -> bool:
        """A bare number may be in any unit of the other's measure."""
        if self.measure and other.measure:
            mine, theirs = self.number * self.scale, other.number * other.scale
            return self.measure != other.measure or math.isclose(mine, theirs, rel_tol=_ROUNDING)
        known, bare = (self, other) if self.measure else (other, self)
        rounding = _ROUNDING if known.measure else 1e-9
        return any(
            math.isclose(known.number * known.scale, bare.number * scale, rel_tol=rounding)
            for scale in _SCALES[known.measure]
        )


def _amount(text: str, number: float, unit: str | None) -> Amount:
    return Amount(text, number, *_UNITS.get((unit or "").lower(), ("", 1.0)))


def in_prose(text: str) -> list[Amount]:
    return [_amount(m[0], float(m[1].replace(",", "")), m[2]) for m in _IN_PROSE.finditer(text)]


def _number(text: str) -> float:
    text = text.replace("_", "")
    if re.match("0[xX]", text):
        return int(re.sub(r"[uUlL]+$|[ui]\d+$", "", text)[2:] or "0", 16)
    return float(re.sub(r"[uUlLfF]+$|[ui]\d+$", "", text))


def _factors(product: str) -> Iterator[float]:
    for number, operator, power in re.findall(rf"({_NUMBER})(?: ?(<<|\*\*) ?(\d+))?", product):
        value = _number(number)
        if operator == "**":
            yield math.prod([value] * int(power))
        else:
            yield value * 2 ** int(power or 0)


def in_code(code: str) -> list[Amount]:
    """Each number, or product of numbers, in code that has no strings or comments."""
    found = []
    for match in _IN_CODE.finditer(code):
        product = match["product"]
        named = re.search(r"time\.(\w+)", product)
        unit = named[1] if named else match["before"] or match["after"]
        if named and named[1].lower() not in _UNITS:
            continue
        number = math.prod(_factors(product), start=-1.0 if product[0] == "-" else 1.0)
        text = product if product.count("(") == product.count(")") else product.strip("()")
        # `min(3, n)` and `s=3` name no unit.
        found.append(_amount(text, number, unit if len(unit or "") > 3 else None))
    return found
