"""Judges comments that speak of an edit, or to the other side of a chat, and not of the code."""

from commentree.checking.lanes.noise.kinds import Noise
from commentree.checking.lanes.noise.phrase import EXPLAINS
from commentree.checking.words.vocabulary import parts
from commentree.english import stem
from commentree.regexes import lazy_regex

_EDITED = (
    r"(?:updated|changed|modified|refactored|replaced|renamed|switched|moved|added|removed"
    r"|deleted|fixed|simplified|corrected|rewrote|reverted|adjusted|increased|reduced)"
)
_CHAT = lazy_regex(
    rf"""(?ix)
      (?:(?:sure|certainly|okay)[,!]\ )? here(?:'s|\ is)\ (?:the|your|an?)
        \ (?:updated|fixed|corrected|revised|modified|complete|refactored)(?:\ \w+){{1,3}}:?
    | (?:(?:new:\ )? (?:{_EDITED}|done|implemented) (?:\ \w+){{0,4}} \ )?
        (?:as\ (?:you\ )?requested|(?:as\ )?per\ your\ request|as\ you\ asked)
    | (?:i\ )? hope\ (?:this|that)\ helps!? | let\ me\ know\ if\ you\ (?:need|want|have|would).*
    | you're\ (?:absolutely\ )?right\b[\w ,!]{{0,30}}"""
)
_ORNAMENT = lazy_regex(r"\A(?:<-+|[^\x00-\x7f…]|\s)+")
_TAG = lazy_regex(rf"(?:NEW|FIX|UPDATE|CHANGE|(?i:{_EDITED}))(?::| -) +")
_OPENS_WITH_EDIT = lazy_regex(rf"(?i)(?:(?:i|i've|i have|we've) )?({_EDITED})(?![\w-]) *(.*)")
_PLAINLY_AN_EDIT = lazy_regex(
    r"""(?ix) to\ (?:use|include|return|call|accept|take|be)\b | from\ \S+(?:(?:\ \S+)?\ to\b|\Z)
    | (?:this|these)\b | (?:the\ |an?\ )?(?:unused|missing|new|old|duplicate|redundant|typo)\b
    | .*\b(?:imports?|here|line|param(?:eter)?|prop|logging|error\ handling|validation|check)\Z"""
)
_HAS_OBJECT = lazy_regex(r"(?i)(?:the|an?|to|from|support)\b")
_WHAT_GETS_FIXED = lazy_regex(
    r"(?i)(?:the|an?|to|from|this|these|unused|missing|duplicate|typo|imports?|here)\b"
)
"""Before any other word, "fixed" may mean constant: "Fixed length check"."""
_CREDITS = lazy_regex(r"from \D\S*")
"""The source of borrowed code, as in "Modified from lodash"."""
_INSTRUCTION = lazy_regex(
    r"""(?ix) add\ (?:this|these)(?:\ (?:new\ )?(?:lines?|imports?))?
    | new\ (?:import|line|code|method|function|field|parameter|prop)s?(?:\ added)?
    | no\ changes?(?:\ needed|\ required)?\ (?:here|below|above) | (?:same|unchanged)\ as\ before
    | now\ (?:uses|using)(?:\ \S+){1,4}"""
)
_ORDER = lazy_regex(r"(?i)\s*<-+ *(?:change|update|remove|keep) (?:this|these)(?: lines?)?\.?")
"""Such an order may be left from a chat, or be meant for whoever copies the file."""
_PURPOSE = lazy_regex(
    r"(?i)\b(?:for|by|in|if|not|no|on)\b|[,:]|\((?!\))"
    r"|\bto (?:match|fix|allow|ensure|make|keep|support|handle|reduce|improve|work|satisfy|stop)\b"
)
_MOST_WORDS = 9


def _judge_edit(verb: str, rest: str, code: str, is_trailing: bool) -> Noise | None:
    """A participle is an adjective where the code has it too: "Removed nodes" over `removed`."""
    if stem(verb.lower()) in map(stem, parts(code)) and not rest.startswith("to use"):
        return None
    if _PURPOSE.search(rest):
        return None
    if verb.lower() == "fixed" and not _WHAT_GETS_FIXED.match(rest):
        return None
    if verb.lower() in ("modified", "simplified", "adjusted") and _CREDITS.fullmatch(rest):
        return None
    if _PLAINLY_AN_EDIT.match(rest) or (verb in ("Added", "Updated") and is_trailing and not rest):
        return Noise("edit", True)
    if verb.lower() == "added" and rest and set(parts(rest)) <= set(parts(code)):
        return Noise("edit", True)
    is_likely = verb.istitle() and (is_trailing or _HAS_OBJECT.match(rest))
    return Noise("edit", False) if is_likely else None


def _plain(line: str) -> str:
    """The line without an arrow or an emoji at its start, or a full stop at its end."""
    text = _ORNAMENT.sub("", line).rstrip()
    return text if text.endswith("...") else text.removesuffix(".")


def is_chat(line: str) -> bool:
    return _CHAT.fullmatch(_plain(line)) is not None


def judge(line: str, code: str, is_trailing: bool) -> Noise | None:
    """`line` is one line of a comment, and `code` the line that the comment stands over or ends."""
    text = _plain(line)
    if is_chat(line):
        return Noise("chat", True)
    if _INSTRUCTION.fullmatch(text):
        return Noise("edit", True)
    if _ORDER.fullmatch(line):
        return Noise("edit", False)
    tag = _TAG.match(text)
    said = text[tag.end() if tag else 0 :]
    if said.count(" ") >= _MOST_WORDS or EXPLAINS.search(said.replace("instead of", "")):
        return None
    if edit := _OPENS_WITH_EDIT.fullmatch(said):
        return _judge_edit(edit[1], edit[2], code, is_trailing)
    if tag and not tag[0].startswith("FIX:") and not _PURPOSE.search(said):
        return Noise("edit", bool(_INSTRUCTION.fullmatch(said)))
    return None
