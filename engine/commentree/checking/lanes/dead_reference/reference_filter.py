"""Whether a comment means the thing that vanished, or something else of the same name."""

import posixpath
import re

from commentree.checking.lanes.dead_reference.past import FormerPlace, PastVersions
from commentree.checking.words.mentions import mentions
from commentree.corpus.discovery.supporting import is_supporting
from commentree.regexes import compiled, lazy_regex
from commentree.syntax.languages import catalog
from commentree.unit.model import Unit

_DISTINCT_PARTS, _SHORT, _CROWD = 3, 3, 8
_PART = lazy_regex(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
_DISOWNS = r"(?i)(?:[@\\]param|\b(?:removed|old|was:?|former))\s+[`\"']*"
_DENIES = r"(?i)\b(?:no|without)\s+[`\"']*"
_COMPARES = r"(?i)\b(?:e\.g\.,?|like)\s+[`\"']*"
_SPEAKS_OF_THE_PAST = lazy_regex(
    r"""(?xi)\b(?: formerly | previous(?:ly)? | originally | historically | renamed | no\ longer
    | (?<!\bis\ )(?<!\bare\ )(?<!\bbe\ )used\ to\ (?:be|have|call|use)
    | (?:we|it|this|(?:the|this)\ (?!is\b)\w+)\ used\ to
    | (?:removed|deleted|dropped)\ in | replaces | replacement\ for
    | (?:was|were|been|now)\ (?:removed|deleted|dropped|replaced|moved|called|named)
    | the\ (?:old|former) | old\ name | (?:older|earlier)\ (?:versions?|releases?)
    | (?:is|are)\ (?:now\ )?gone | instead\ of\ removed | versions?\ \w+\ than )\b"""
)
_WISH = lazy_regex(
    r"""(?xi) \b(?:remove|delete|drop|replace|retire|rid\ of)\ (?:the\ )?(?:old|former)\b
    | \b(?:the\ )?old\b (?=[^,;]{0,80}\b(?:should|must|can|will|to)\ (?:go|be\ (?:removed|deleted)))
    | \bbe\ (?:removed|deleted|dropped)\ in\b
    | \b(?P<condition> (?:once|until)\ [^,;]{0,80}? )
      (?: (?:is|are)\ gone | been\ (?:removed|deleted|dropped|replaced) | no\ longer )\b"""
)
"""Words that would tell of a loss, but only ask for one or wait for it."""
_MAY_LOOK_BACK = lazy_regex(
    r"""(?xi)\b(?: legacy | obsolete | deprecated | backwards?.compat\w+ | (?:rewrite|copy)\ of
    | (?:copied|taken|adapted|ported|derived|moved|reimplemented)\ from | based\ on
    | equivalent | mirrors | preserves? | was | were | did | didn't )\b"""
)
_CODE = lazy_regex(
    r"""(?mx) ^\W*``` (?s:.*?) ^\W*``` | <(code|pre)>\s*$ (?s:.*?) </\1>
    | ^.* (?: [;{(\\] | [\w"]:\ \S+, | =\s*\*/ | \)\ \{\ .*\} | \n[ \t/*]*\{ ) [ \t\r]*$
    | ^[ \t#*/!]* (?: >>>\  | \.\w+\( | (?:def|class)\ \w+(?:\(|:\s*$) | from\ \S+\ import\ ) .*
    | ^[ \t#/]* (?: \w+\.[\w.]+\(.*\) | [\w.]+\ +[:+]?=\ \S+ | "[^"\n]*", ) [ \t\r]*$
    | @(?:typedef|callback|template|module)\b.* | @\w+\ +\{(?!@).*\}"""
)
_SENTENCE = lazy_regex(r"[ \t#*/]*(?:(?:Calls?|See|Uses?) |[A-Za-z][a-z]*(?: [a-z]+){3} )")
_ENDS_AS_CODE, _SHARE_OF_CODE = re.compile(r"(?m)[;{}][ \t\r]*$"), 0.2
_MARKUP = lazy_regex(r"</?\w+>")
_RELEASE = lazy_regex(r"\d\.\d")
_ELSEWHERE = lazy_regex(r"://|\w\.(?:com|org)/")


def looks_back(text: str) -> bool:
    """Whether a text tells of how things were."""
    return bool(_SPEAKS_OF_THE_PAST.search(text) or _MAY_LOOK_BACK.search(text))


def is_certain(past: PastVersions, unit: Unit, mention: str, place: FormerPlace) -> bool:
    """Whether the comment is older than the loss, and its word can mean nothing else.

    "Takes no `name`" stays true when the name goes.
    """
    if place.is_guess or re.search(rf"{_DENIES}{re.escape(mention)}\b", unit.text):
        return False
    is_distinct = len(_PART.findall(mention)) > 1 or "." in mention
    if not is_distinct and place.path != unit.path:
        return False
    if past.run.change:
        return _is_older_than_the_change(past, unit, mention, place)
    return place.is_recent or is_same_file(unit, place)


def _is_older_than_the_change(
    past: PastVersions, unit: Unit, mention: str, place: FormerPlace
) -> bool:
    is_edited = past.run.change and unit.path in past.run.change.paths
    return not is_edited or past.had(unit.path, place.commit, line_with(unit.text, mention))


def line_with(text: str, mention: str) -> str:
    return next((line.strip() for line in text.split("\n") if mention in line), mention)


def speaks_of_it_as_present(
    past: PastVersions, unit: Unit, mention: str, place: FormerPlace
) -> bool:
    """Whether the mention is in prose, and in no sentence that knows the thing to be gone."""
    # A comment in a file that the change left alone cannot know what the change removed.
    if past.run.change and unit.path not in past.run.change.paths:
        return True
    prose = _CODE.sub(lambda match: match[0] if _SENTENCE.match(match[0]) else "", unit.text)
    statements, lines = len(_ENDS_AS_CODE.findall(unit.text)), unit.end_line - unit.start_line + 1
    if unit.kind in ("line", "block") and statements > max(1, lines * _SHARE_OF_CODE):
        return False
    name = re.escape(mention)
    if compiled(rf"(?m)^[\s#*/]*{name} += |#\s*define\s+{name}").search(prose):
        return False
    sentences = re.split(r"(?<=[.!?])\s", re.sub(r"\n[\s#*/]*", " ", prose))
    sentences = [_WISH.sub(r"\g<condition>", sentence) for sentence in sentences]
    if compiled(_DISOWNS + name).search(" ".join(sentences)):
        return False
    said = " ".join(sentence for sentence in sentences if mention in sentence)
    if not said or _SPEAKS_OF_THE_PAST.search(said):
        return False
    if _MAY_LOOK_BACK.search(said) or compiled(_COMPARES + name).search(prose):
        is_fresh = place.is_recent and _survives(past, place)
        return is_fresh and past.had(unit.path, place.commit, unit.text)
    return True


def _survives(past: PastVersions, place: FormerPlace) -> bool:
    return bool(place.moved_to) or place.path in past.run.after.paths()


def is_same_file(unit: Unit, place: FormerPlace) -> bool:
    """Whether the comment's file is the one that had the thing, though it may have moved."""
    same_name = posixpath.basename(place.path) == posixpath.basename(unit.path)
    return same_name or place.moved_to == unit.path


def is_in_package(package: str, place: FormerPlace) -> bool:
    """Whether the package by which a comment qualifies a name could be the one that lost it."""
    path = f"/{place.path}/{place.moved_to}".replace("-", "_")
    return bool(re.search(rf"[/.]{re.escape(package)}[/.]", path)) or "/" not in place.path


def _family(language: str) -> str:
    parent = catalog.load(language).inherits
    return _family(parent) if parent else language


def _same_family(past: PastVersions, unit: Unit, path: str) -> bool:
    language = past.run.language_of(path)
    return language is not None and _family(language) == _family(unit.language)


def means_path(past: PastVersions, unit: Unit, mention: str, place: FormerPlace) -> bool:
    """The end of a path could be that of many a file, here or in a user's project."""
    if not place.is_recent and (_ELSEWHERE.search(unit.text) or _RELEASE.search(place.path)):
        return False
    # A lone folder's name is often that of one which the program makes.
    is_lone_folder = mention.endswith("/") and mention.count("/") == 1
    if place.path.startswith((mention, f"{posixpath.dirname(unit.path)}/{mention}")):
        return place.is_recent or not is_lone_folder
    if is_lone_folder:
        return False
    is_near = place.path.partition("/")[0] == unit.path.partition("/")[0]
    is_likely = "/" in mention or f"./{mention}" in unit.text or place.is_recent
    is_kin = _same_family(past, unit, place.path)
    return bool(past.run.change) or is_near + is_likely + is_kin >= 2


def _may_name_outside_things(unit: Unit, mention: str) -> bool:
    """A constant, or one of a long list of names, often belongs to someone else's interface."""
    return mention.isupper() or len(set(mentions(unit.text))) >= _CROWD


def _is_label(unit: Unit, mention: str) -> bool:
    """A name alone on its line says what a format or a system calls the thing beside it."""
    lines = [line for line in _MARKUP.sub("", unit.text).split("\n") if mention in line]
    return all(line.strip(" \t\r#*/!<") == mention for line in lines) and bool(lines)


def _is_set_as_code(unit: Unit, mention: str) -> bool:
    name = re.escape(mention)
    return "_" in mention or bool(
        compiled(rf"(?:[`.#]|::|->){name}|{name}(?:[`(]|::)").search(unit.text)
    )


def means_name(past: PastVersions, unit: Unit, mention: str, place: FormerPlace) -> bool:
    is_same_name = is_same_file(unit, place)
    if place.is_guess and not _is_older_than_the_change(past, unit, mention, place):
        return False
    if place.local:
        return place.is_recent and is_same_name
    config = past.run.after.config
    is_from_a_test = is_supporting(place.path, config) and not is_supporting(unit.path, config)
    if is_from_a_test and not past.run.change:
        return False
    is_distinct = len(_PART.findall(mention)) >= _DISTINCT_PARTS
    is_kin = _same_family(past, unit, place.path)
    if past.run.change:
        return is_kin or is_distinct or not mention.isalpha()
    if _is_label(unit, mention):
        return False
    if is_same_name:
        return place.is_recent or len(mention) > _SHORT
    if place.is_recent and not _may_name_outside_things(unit, mention):
        return is_kin or is_distinct
    # A file that went long ago was often a copy of a library, whose names live on outside.
    survives = place.is_recent or _survives(past, place)
    is_likely = survives and (is_distinct or (is_kin and _is_set_as_code(unit, mention)))
    # The comment may have moved out of the file that had the name.
    return is_likely and (
        past.had(unit.path, place.commit, mention)
        or past.had(place.path, place.commit, line_with(unit.text, mention))
    )
