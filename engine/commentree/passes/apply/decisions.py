"""Decision records: where a comment about the past goes."""

import os
import posixpath
import re
import textwrap
from collections import defaultdict
from collections.abc import Iterable
from datetime import UTC, datetime

from commentree.corpus.revision import Revision
from commentree.errors import CommentreeError
from commentree.git import changes, history
from commentree.passes.record import Entry, dispositions
from commentree.passes.state import Pass
from commentree.phrases import backticks
from commentree.unit.model import Unit

_NUMBERED = re.compile(r"(?i)(?:adr[-_]?)?([0-9]{1,6})(?![0-9])(?!-[0-9]{2}-[0-9]{2})")
_MARKUP = re.compile(r"[\\`*\[\]<>]")
_SENTENCE_END = re.compile(r"(?<=\w\w[.!?]) (?=[A-Z])")
_HEADING = re.compile(rb"(?m)^# .*\n(?=\nThis comment stood in )")
_TITLE_WORDS, _SLUG_LENGTH, _DIGITS = 8, 50, 4


def _takes_one(entry: Entry) -> bool:
    titled = entry.disposition is dispositions.RULED and bool(entry.title)
    return not entry.retained and (titled or entry.disposition is dispositions.ADR)


def _title(entry: Entry, unit: Unit) -> str:
    """A decision record's title: the given one, or the start of the comment."""
    words = [word.strip("\"'#/*") for word in unit.text.split() if any(map(str.isalnum, word))]
    sentence = _SENTENCE_END.split(" ".join(words[:_TITLE_WORDS]))[0].rstrip(".,:;")
    return entry.title or _MARKUP.sub(r"\\\g<0>", sentence) or "A past decision"


def _quote(unit: Unit) -> str:
    first, _, rest = re.sub(r"\r\n?", "\n", unit.text).partition("\n")
    return f"{first}\n{textwrap.dedent(rest)}".rstrip("\n")


def _joined(before: bytes | None, texts: Iterable[bytes]) -> bytes:
    data = before or b""
    for text in texts:
        data += (b"" if not data else b"\n" if data.endswith(b"\n") else b"\n\n") + text
    return data


class Decisions:
    def __init__(self, pass_: Pass) -> None:
        self._pass, self._folder = pass_, pass_.settings.adr_dir
        committed = history.describe(pass_.repository, pass_.baseline).time
        self._date = datetime.fromtimestamp(committed, UTC).date()

    def _text(self, entry: Entry, unit: Unit) -> bytes:
        quote, title = _quote(unit), _title(entry, unit)
        fence = backticks(quote, 3)
        symbol = f", at `{unit.symbol}`," if unit.symbol else ""
        return (
            f"# {title}\n\nThis comment stood in `{entry.where}`{symbol} "
            f"as of commit {history.short(self._pass.baseline)} of {self._date}.\n\n"
            f"{fence}text\n{quote}\n{fence}\n"
        ).encode(errors="backslashreplace")

    def _numbers(self) -> list[str]:
        pass_, folder = self._pass, self._pass.workspace.full(self._folder)
        paths = [
            *pass_.repository.tree(pass_.tip, [self._folder]),
            *(f"{self._folder}/{n}" for n in (os.listdir(folder) if os.path.isdir(folder) else ())),
            *(entry.adr for entry in pass_.record.entries),
        ]
        names = [os.path.basename(p) for p in paths if pass_.outputs.is_decision_record(p)]
        return [match[1] for name in names if (match := _NUMBERED.match(name))]

    def _name(self, unnamed: list[tuple[Entry, Unit]]) -> None:
        last = max(self._numbers(), key=int, default="0" * _DIGITS)
        for number, (entry, unit) in enumerate(unnamed, int(last) + 1):
            words = re.findall(r"[^\W_]+", _title(entry, unit).lower())
            slug = "-".join(words)[:_SLUG_LENGTH].rstrip("-") or "decision"
            entry.adr = posixpath.normpath(f"{self._folder}/{number:0{len(last)}}-{slug}.md")

    def _at(self, revision: Revision, path: str) -> bytes | None:
        full = self._pass.workspace.full(path)
        inside = os.path.realpath(full) == full and ".git" not in path.lower().split("/")
        if not inside or os.path.isabs(path) or not self._pass.outputs.is_decision_record(path):
            raise CommentreeError(
                f"the decision record {path} is no Markdown file in adr_dir, inside the repository",
                "Correct adr_dir or the entry's `adr`; a symbolic link will not do.",
            )
        return revision.load(path)

    def rebuild(self) -> dict[str, bytes | None]:
        """The content of each decision record, or None if it must go. Sets each entry's `adr`."""
        pass_, contents = self._pass, dict[str, bytes | None]()
        for entry in pass_.record.entries:
            if entry.adr and not _takes_one(entry):
                contents[entry.adr], entry.adr = self._at(pass_.revision, entry.adr), ""
        moving = [(entry, unit) for entry, unit in pass_.pairing.pairs if _takes_one(entry)]
        if unnamed := [(entry, unit) for entry, unit in moving if not entry.adr]:
            self._name(unnamed)
        texts = defaultdict(list)
        for entry, unit in moving:
            texts[entry.adr].append((_quote(unit), self._text(entry, unit)))
        for path, own in texts.items():
            rebuilt = _joined(self._at(pass_.revision, path), (text for _, text in own))
            contents[path] = rebuilt if path in contents else self._respecting(path, own, rebuilt)
        return contents

    def _respecting(self, path: str, own: list[tuple[str, bytes]], rebuilt: bytes) -> bytes:
        """The rebuilt file, or if a person has edited it, theirs with any comment that it lacks."""
        pass_ = self._pass
        now = pass_.on_disk.load(path)
        if now is not None:
            now = changes.as_stored(
                pass_.repository, path, now, self._at(pass_.at_tip, path) or b""
            )
        if now is None or now == self._at(pass_.revision, path):
            return rebuilt
        if _HEADING.sub(b"", now) == _HEADING.sub(b"", rebuilt):
            return rebuilt
        said = now.decode(errors="replace").replace("\r\n", "\n")
        return _joined(now, (text for quote, text in own if quote not in said))
