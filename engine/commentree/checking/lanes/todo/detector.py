"""Finds each tag, with its owner and ticket, and asks git for the age of its line."""

import os
import re
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import groupby
from textwrap import shorten

from msgspec.structs import replace

from commentree.checking.detector import Detector, Mark, Notes, UnitNote
from commentree.checking.findings import Finding
from commentree.checking.parsed import ParsedFile, ParsedUnit
from commentree.errors import CommentreeError
from commentree.git.blame import line_times
from commentree.phrases import plural
from commentree.regexes import lazy_regex
from commentree.unit.model import Unit

TAG = lazy_regex(
    r"""(?mx)
    (?: ^[^\w"'`\n]*+ (?: TODO | FIXME | XXX | HACK | BUG | TBD ) (?!(?a:[\w'/])|-[a-z])
      | ^[^\w"'`\n]*+ (?i: todo | fixme | hack ) (?=\ ?[:(\uff1a]|\ -|$)
      | ^[^\w"'`\n]*+ (?i: fixme | (?<=[@\\])todo ) \b
      | (?<!(?a:[\w"'`/.-])) (?: TODO | FIXME | XXX | HACK ) (?=[:(\uff1a])
      | (?: (?<=[.;,\#]\ ) | (?<=//\ |--\ ) ) (?: TODO | FIXME ) (?a:\b) )"""
)
TICKET = lazy_regex(
    r"""(?x)
      https?://[^\s)>]*(?:/(?:issues?|pull|browse|ticket)/|show_bug\.cgi\?id=)[A-Z-]*\d+
    | (?<![\w&#])\#[1-9]\d{1,4}\b
    | \b(?i:issue|ticket|bug|PR)\ \#?\d{2,}\b | \b(?i:issue|ticket|bug|PR)\ \#\d\b
    | \b(?:gh|bpo)-\d+
    | (?<![\w-]) (?!(?:UTF|UCS|SHA|ISO|RFC|AES|CRC|IEEE|ECMA|PEP|FIPS|EUC|CP|IBM|GPL|LGPL|BSD|RSA
        |MD|HMAC|JSR|JEP|ASCII|ANSI|LATIN|BASE|UTC|GMT|CVE|CWE|BCP|PKCS|ARM|AVX|DES|COVID)-)
      [A-Z][A-Z\d]{1,9}-[1-9]\d+ (?![\w-]|\.\d)"""
)
_OWNER = lazy_regex(r"\s*[(\[]([^)\]\n]*)[)\]]|[:\s-]*@([\w.-]*\w)")
_MAY_BE_TAG = lazy_regex(r"""(?m)^[^\w"'`\n]*+([A-Z][A-Z\d_-]+(?![\w'/])|\w[\w-]*(?=[:(]))""")
_DAY = 86_400
_LONGEST_SHOWN = 100


class OtherTag(UnitNote, frozen=True):
    """A word that stands where a tag would. It is one if the config lists it."""

    mark: Mark


def _details(text: str) -> dict[str, str | int]:
    """The owner and the ticket in the text that follows a tag, up to the next tag."""
    details: dict[str, str | int] = {}
    if named := _OWNER.match(text):
        people = (part.strip(" @") for part in (named[1] or named[2] or "").split(","))
        if owner := next((p for p in people if p[:1].isalpha() and not TICKET.search(p)), None):
            details["owner"] = owner
    if not any(map(str.isdigit, text)):
        return details
    if ticket := TICKET.search(text) or re.search(r"(?<=\()(?:#|[A-Z]+-|b/)\d+(?=\))", text):
        details["ticket"] = ticket[0]
    return details


def _mark(unit: ParsedUnit, tag: str, end: int, number: int) -> Mark:
    """`number` counts the unit's notes with this tag, from 1."""
    body = unit.body
    later = TAG.search(body, end)
    text = body[end : later.start() if later else None]
    line = unit.first.start_line + body.count("\n", 0, end)
    words = (
        re.sub(r"\A\s*[(\[][^)\]\n]*[)\]]", "", text).lstrip(":\uff1a- \t\n").partition("\n\n")[0]
    )
    shown = shorten(words, _LONGEST_SHOWN, placeholder="...")
    details = {"tag": tag, **_details(text), "line": line, **({"text": shown} if shown else {})}
    return Mark(unit.index, f"marked {tag}" + (f" ({number})" if number > 1 else ""), tag, details)


def _examine(file: ParsedFile, units: list[ParsedUnit]) -> Iterator[Mark | OtherTag]:
    for unit in units:
        tags = {m.end(): re.sub(r"\W", "", m[0]) for m in TAG.finditer(unit.body)}
        others = {m.end(): m[1] for m in _MAY_BE_TAG.finditer(unit.body)}
        seen = Counter[str]()
        for end, tag in (tags | {end: others[end] for end in others if end not in tags}).items():
            seen[tag.upper()] += 1
            mark = _mark(unit, tag.upper(), end, seen[tag.upper()])
            yield mark if end in tags else OtherTag(unit.index, mark)


def _dated(mark: Mark, times: dict[int, int]) -> Mark:
    """The mark with its age, and with a message that says all of its details."""
    details = dict(mark.details)
    facts = [f"{key} {details[key]}" for key in ("owner", "ticket") if key in details]
    if (written := times.get(int(details["line"]))) is not None:
        details["date"] = time.strftime("%Y-%m-%d", time.gmtime(written))
        days = details["age_days"] = max(0, int(time.time() - written) // _DAY)
        facts.append(f"{plural(days, 'day')} old, from {details['date']}")
    message = f"{details['tag']}: {', '.join(facts)}" if facts else str(details["tag"])
    if text := details.get("text"):
        message += f': "{text}"'
    return replace(mark, message=message, details=details)


def _times(notes: Notes, marked: list[tuple[Unit, Mark]]) -> dict[int, int]:
    path, lines = marked[0][0].path, [int(mark.details["line"]) for _, mark in marked]
    repository = notes.run.after.repository
    try:
        return line_times(repository, notes.run.after.commit, path, lines) if repository else {}
    except CommentreeError:
        return {}


def _conclude(notes: Notes) -> Iterator[Finding]:
    undated = 0
    config, tagged = notes.run.after.config, notes.on_units(Mark)
    for unit, other in notes.on_units(OtherTag):
        if str(other.mark.details["tag"]) in map(str.upper, config.of(unit.path).values.todo_tags):
            tagged.append((unit, other.mark))
    tagged.sort(key=lambda pair: pair[0].path)
    files = [list(pairs) for _, pairs in groupby(tagged, key=lambda pair: pair[0].path)]
    with ThreadPoolExecutor(notes.run.options.jobs or os.cpu_count()) as threads:
        blamed = list(threads.map(partial(_times, notes), files))
    for marked, times in zip(files, blamed, strict=True):
        undated += sum(mark.details["line"] not in times for _, mark in marked)
        yield from (notes.finding(_dated(mark, times), [unit]) for unit, mark in marked)
    if undated:
        notes.gaps.append(f"no age for {undated} of them: git lacks the history of their lines")


DETECTOR = Detector(_examine, _conclude)
