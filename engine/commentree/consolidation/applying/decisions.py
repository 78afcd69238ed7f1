"""Decision records: where a comment about the past goes."""

import os
import posixpath
import re
import textwrap
from datetime import UTC, datetime

from commentree.consolidation import dispositions
from commentree.consolidation.gates.case import Case
from commentree.consolidation.record import Entry
from commentree.corpus.git import history
from commentree.errors import CommentreeError
from commentree.unit.model import Unit

_NUMBERED = re.compile(r"(?i)(?:adr[-_]?)?([0-9]{1,6})(?![0-9])(?!-[0-9]{2}-[0-9]{2})")
_MARKUP = re.compile(r"[\\`*\[\]<>]")
_TITLE_WORDS, _SLUG_LENGTH, _DIGITS = 8, 50, 4


def _takes_one(entry: Entry) -> bool:
    titled = entry.disposition is dispositions.RULED and bool(entry.title)
    return not entry.retained and (titled or entry.disposition is dispositions.ADR)


def _title(entry: Entry, unit: Unit) -> str:
    words = [word.strip("\"'#/*") for word in unit.text.split() if any(map(str.isalnum, word))]
    return entry.title or " ".join(words[:_TITLE_WORDS]).rstrip(".,:;") or "A past decision"


def _quote(unit: Unit) -> str:
    first, _, rest = re.sub(r"\r\n?", "\n", unit.text).partition("\n")
    return f"{first}\n{textwrap.dedent(rest)}".rstrip("\n")


class Decisions:
    def __init__(self, case: Case) -> None:
        self._case, self._folder = case, case.settings.adr_dir
        committed = history.describe(case.repository, case.baseline).time
        self._date = datetime.fromtimestamp(committed, UTC).date()

    def _text(self, entry: Entry, unit: Unit) -> bytes:
        quote, title = _quote(unit), _MARKUP.sub(r"\\\g<0>", _title(entry, unit))
        fence = "`" * max(3, *(len(run) + 1 for run in re.findall("`*", quote)))
        symbol = f", at `{unit.symbol}`," if unit.symbol else ""
        return (
            f"# {title}\n\nRecorded on {self._date} from a comment that stood in `{entry.where}`"
            f"{symbol} as of commit {history.short(self._case.baseline)}.\n\n"
            f"{fence}text\n{quote}\n{fence}\n"
        ).encode(errors="backslashreplace")

    def _numbers(self) -> list[str]:
        case, folder = self._case, self._case.workspace.full(self._folder)
        paths = [
            *case.repository.tree(case.tip, [self._folder]),
            *(f"{self._folder}/{n}" for n in (os.listdir(folder) if os.path.isdir(folder) else ())),
            *(entry.adr for entry in case.record.entries),
        ]
        names = [os.path.basename(p) for p in paths if case.outputs.is_decision_record(p)]
        return [match[1] for name in names if (match := _NUMBERED.match(name))]

    def _name(self, unnamed: list[tuple[Entry, Unit]]) -> None:
        last = max(self._numbers(), key=int, default="0" * _DIGITS)
        for number, (entry, unit) in enumerate(unnamed, int(last) + 1):
            words = re.findall(r"[^\W_]+", _title(entry, unit).lower())
            slug = "-".join(words)[:_SLUG_LENGTH].rstrip("-") or "decision"
            entry.adr = posixpath.normpath(f"{self._folder}/{number:0{len(last)}}-{slug}.md")

    def _at(self, commit: str, path: str) -> bytes | None:
        full = self._case.workspace.full(path)
        inside = os.path.realpath(full) == full and ".git" not in path.lower().split("/")
        if not inside or os.path.isabs(path) or not self._case.outputs.is_decision_record(path):
            raise CommentreeError(
                f"the decision record {path} is no Markdown file in adr_dir, inside the repository",
                "Correct adr_dir or the entry's `adr`; a symbolic link will not do.",
            )
        return self._case.repository.read_path(commit, path)

    def rebuild(self) -> dict[str, bytes | None]:
        """Each file's content, or None for one that must go. It sets each entry's `adr`."""
        case, contents = self._case, dict[str, bytes | None]()
        for entry in case.record.entries:
            if entry.adr and not _takes_one(entry):
                contents[entry.adr], entry.adr = self._at(case.baseline, entry.adr), ""
        moving = [(entry, unit) for entry, unit in case.pairing.pairs if _takes_one(entry)]
        if unnamed := [(entry, unit) for entry, unit in moving if not entry.adr]:
            self._name(unnamed)
        shed = set(contents)
        for entry, unit in moving:
            before = contents.get(entry.adr) or self._at(case.baseline, entry.adr)
            gap = b"" if not before else b"\n" if before.endswith(b"\n") else b"\n\n"
            contents[entry.adr] = (before or b"") + gap + self._text(entry, unit)
        for path in contents.keys() - shed if case.tip != case.baseline else ():
            own = [(entry, unit) for entry, unit in moving if entry.adr == path]
            contents[path] = self._expanded(path, own) or contents[path]
        return contents

    def _expanded(self, path: str, own: list[tuple[Entry, Unit]]) -> bytes | None:
        """The committed version, if it still has what it must: a person may have added to it."""
        data = self._at(self._case.tip, path)
        text = (data or b"").decode(errors="replace")
        return data if all(_quote(u) in text and e.title in text for e, u in own) else None
