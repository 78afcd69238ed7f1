"""Whether a comment means the thing that vanished, or something else of the same name."""

import posixpath
import re

from commentree.audit.harness.inspector import Inspector
from commentree.audit.references.mentions import searchable
from commentree.audit.references.past import Home
from commentree.syntax import catalog
from commentree.unit.model import Unit

_DISTINCT_PARTS, _SHORT = 3, 3
_PART = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
_TEST = re.compile(r"(?i)(?:^|[/_.-])(?:tests?|testing|spec|examples?|benchmarks?)(?:$|[/_.-])")
_JUST_BEFORE = r"(?i)\b(?:removed|old|was:?|former|e\.g\.,?|like)\s+[`\"']*"
_SPEAKS_OF_THE_PAST = re.compile(
    r"""(?xi)\b(?: formerly | previous(?:ly)? | originally | historically | renamed | no\ longer
    | (?<!\bis\ )(?<!\bare\ )(?<!\bbe\ )used\ to\ (?:be|have|call|use)
    | (?:we|it|this|(?:the|this)\ (?!is\b)\w+)\ used\ to
    | (?:removed|deleted|dropped)\ in | replaces | replacement\ for
    | (?:was|were|been|now)\ (?:removed|deleted|dropped|replaced|moved|called|named)
    | legacy | obsolete | deprecated | backwards?.compat\w+ | the\ (?:old|former) | old\ name
    | (?:copied|taken|adapted|ported|derived|moved|reimplemented)\ from | based\ on
    | (?:rewrite|copy)\ of | (?:older|earlier)\ (?:versions?|releases?)
    | (?:is|are)\ (?:now\ )?gone | instead\ of\ removed | versions?\ \w+\ than )\b"""
)
_CODE = re.compile(
    r"""(?mx) ^\W*``` (?s:.*?) ^\W*``` | <(code|pre)>\s*$ (?s:.*?) </\1>
    | ^.* (?: [;{(\\] | [\w"]:\ \S+, | =\s*\*/ | \n[ \t/*]*\{ ) [ \t\r]*$
    | ^[ \t#*/!]* (?: >>>\  | \.\w+\( | (?:def|class)\ \w+(?:\(|:\s*$) | from\ \S+\ import\ ) .*
    | ^[ \t#/]* (?: \w+\.[\w.]+\(.*\) | [\w.]+\ =\ \S+ ) [ \t\r]*$
    | @(?:typedef|callback|template|module)\b.* | @\w+\ +\{(?!@).*\}"""
)
_SENTENCE = re.compile(r"[ \t#*/]*(?:(?:Calls?|See|Uses?) |[A-Za-z][a-z]*(?: [a-z]+){3} )")
_DECLARES = r"(?:#\s*define|[@\\]param)\s+"
_ENDS_AS_CODE, _SHARE_OF_CODE = re.compile(r"(?m)[;{}][ \t\r]*$"), 0.2
_RELEASE = re.compile(r"\d\.\d")
_ELSEWHERE = re.compile(r"://|\w\.(?:com|org)/")


def speaks_of_it_as_present(inspector: Inspector, unit: Unit, mention: str, home: Home) -> bool:
    """Not so in a line of code, or in a sentence that knows it to be gone."""
    # A comment in a file that the change left alone cannot know what the change removed.
    if inspector.base and unit.path not in inspector.changed:
        return True
    prose = _CODE.sub(lambda match: match[0] if _SENTENCE.match(match[0]) else "", unit.text)
    statements, lines = len(_ENDS_AS_CODE.findall(unit.text)), unit.end_line - unit.start_line + 1
    if unit.kind in ("line", "block") and statements > max(1, lines * _SHARE_OF_CODE):
        return False
    label = rf"(?m)(?:^[\s#*/]*{re.escape(mention)} = |{_DECLARES}{re.escape(mention)})"
    if mention not in prose or re.search(label, prose):
        return False
    return not _looks_back(prose, mention) or _is_older_than_the_loss(inspector, unit, home)


def _looks_back(prose: str, mention: str) -> bool:
    if re.search(_JUST_BEFORE + re.escape(mention), prose):
        return True
    sentences = re.split(r"(?<=[.!?])\s", re.sub(r"\n[\s#*/]*", " ", prose))
    return any(mention in each and _SPEAKS_OF_THE_PAST.search(each) for each in sentences)


def _is_older_than_the_loss(inspector: Inspector, unit: Unit, home: Home) -> bool:
    if not home.is_recent or home.path not in inspector.paths:
        return False
    then = inspector.tree.need_git("dead-reference").read_path(home.commit, unit.path)
    return unit.text.encode(errors="surrogateescape") in searchable(then or b"")


def _family(language: str) -> str:
    parent = catalog.load(language).inherits
    return _family(parent) if parent else language


def _same_family(inspector: Inspector, unit: Unit, path: str) -> bool:
    language = inspector.language_of(path)
    return language is not None and _family(language) == _family(unit.language)


def means_path(inspector: Inspector, unit: Unit, mention: str, home: Home) -> bool:
    """The end of a path could be that of many a file, here or in a user's project."""
    if not home.is_recent and (_ELSEWHERE.search(unit.text) or _RELEASE.search(home.path)):
        return False
    if home.path.startswith((mention, f"{posixpath.dirname(unit.path)}/{mention}")):
        return True
    if mention.endswith("/") and mention.count("/") == 1:
        return False
    is_near = home.path.partition("/")[0] == unit.path.partition("/")[0]
    is_likely = "/" in mention or home.is_recent
    is_kin = _same_family(inspector, unit, home.path)
    return bool(inspector.base) or is_near + is_likely + is_kin >= 2


def means_name(inspector: Inspector, unit: Unit, mention: str, home: Home) -> bool:
    filename = posixpath.basename(home.path)
    if home.local:
        return home.is_recent and filename == posixpath.basename(unit.path)
    if not inspector.base and _TEST.search(home.path) and not _TEST.search(unit.path):
        return False
    is_distinct = len(_PART.findall(mention)) >= _DISTINCT_PARTS
    is_kin = _same_family(inspector, unit, home.path)
    if home.is_recent:
        return is_kin or is_distinct or (bool(inspector.base) and not mention.isalpha())
    # A file that went long ago was often a copy of a library, whose names live on outside.
    survives = home.path in inspector.paths or filename == posixpath.basename(unit.path)
    return survives and (is_distinct or (is_kin and len(mention) > _SHORT))
