"""A file of a revision, with its units once it has been read."""

from bisect import bisect_left, bisect_right
from functools import cached_property
from typing import TYPE_CHECKING, Literal

from msgspec import Struct, msgpack, structs

from commentree.config.governing import Config
from commentree.corpus import reading
from commentree.corpus.revision import Revision
from commentree.corpus.summary import Packed, Summary
from commentree.git import Blob
from commentree.unit.attachment import Attachment
from commentree.unit.identity import identify
from commentree.unit.model import Draft, Unit
from commentree.unit.rules import Rule

if TYPE_CHECKING:
    from commentree.syntax.interface.model import Interface


class _Head(Struct, array_like=True, gc=False):
    """The start of a `Draft`."""

    language: str
    fingerprint: str


_DRAFTS, _HEADS = msgpack.Decoder(list[Draft]), msgpack.Decoder(list[_Head])


def unpack(packed: Packed, path: str) -> tuple[Summary, list[Unit]]:
    """A worker's answer about a file, with the ids that its units have at `path`."""
    summary, drafts = packed
    units = identify(path, _DRAFTS.decode(drafts)) if drafts else []
    return msgpack.decode(summary, type=Summary), units


class Problem(Struct, frozen=True, omit_defaults=True):
    """A file whose units are in doubt (`degraded`) or unknown (`skipped`)."""

    path: str
    status: Literal["degraded", "skipped"]
    reason: str
    root: str | None = None


class File(Struct, dict=True, eq=False):
    """A listing fills in what the path tells, and a `Reader` the rest."""

    revision: Revision
    path: str
    config: Config
    rule: Rule
    implied: str | None = None
    """The language that the file's name implies."""
    extension: str = ""
    """Empty where the content must not overrule that language."""
    named: bool = False
    """The user named this very file."""
    keep: bool = False
    """Analyse the file even if it is generated or minified."""
    root: str | None = None
    """The tree's name in results, which only a scan of several trees has."""
    is_test: bool = False
    """All of it is test code. Only a scan that sets tests apart asks."""
    left_out: str | None = None
    """Why it is not to be read: one of `exclusions`."""
    skipped: str | None = None
    """Why it could not be read."""
    blob: Blob | None = None
    is_filtered: bool = False
    """The blob is read through a git filter."""
    held: bytes | None = None
    """The content, if it is in memory."""
    size: int = 0
    stamp: str | None = None
    """Changes whenever the content does. Empty if nothing but the content tells."""
    summary: Summary = Summary()
    drafts: bytes = b""

    def in_(self, revision: Revision, blob: Blob | None = None) -> "File":
        """This file in another revision, or as a blob: unread, and in the same language."""
        return File(
            revision, self.path, self.config, self.rule, self.implied, self.extension,
            self.named, self.keep, self.root, blob=blob,
        )  # fmt: skip

    def unparsed(self) -> "File":
        """A copy to be read again, with the very content that this one had, if that is held."""
        return structs.replace(self, summary=Summary(), drafts=b"")

    @property
    def language(self) -> str | None:
        """The language in which it was read."""
        return self.summary.language

    @property
    def doubt(self) -> str | None:
        """Why the file is degraded."""
        return self.summary.doubt

    @property
    def unread(self) -> str | None:
        """Why its units are unknown."""
        return self.skipped or self.left_out

    @property
    def problem(self) -> Problem | None:
        reason = self.skipped or self.doubt
        status: Literal["degraded", "skipped"] = "skipped" if self.skipped else "degraded"
        return Problem(self.path, status, reason, self.root) if reason else None

    @cached_property
    def data(self) -> bytes:
        """The bytes that its units were made on. It is an error if the disk has others by now."""
        if self.held is not None:
            return self.held
        return b"" if self.stamp is None else reading.read_again(self)

    @cached_property
    def units(self) -> list[Unit]:
        """All its units, the protected ones too."""
        if not (self.drafts and self.config.in_rule(self.rule, self.path)):
            return []
        return identify(self.path, _DRAFTS.decode(self.drafts), self.root)

    def units_on(self, line: int) -> list[Unit]:
        first = bisect_left(self.units, line, key=lambda unit: unit.end_line)
        return self.units[first : bisect_right(self.units, line, key=lambda unit: unit.start_line)]

    def units_in(self, start_byte: int, end_byte: int) -> list[Unit]:
        """The units that overlap these bytes."""
        first = bisect_right(self.units, start_byte, key=lambda unit: unit.end_byte)
        last = bisect_left(self.units, end_byte, key=lambda unit: unit.start_byte)
        return self.units[first:last]

    def interface(self) -> "Interface":
        """What the file offers to other code, if it was read for that."""
        from commentree.syntax.interface.model import Interface

        packed = self.summary.interface
        return msgpack.decode(packed, type=Interface) if packed else Interface()

    def fingerprints(self) -> list[str]:
        """The fingerprint of each unit, without the cost of making the units."""
        return [head.fingerprint for head in _HEADS.decode(self.drafts)] if self.drafts else []

    def code_of(self, unit: Unit) -> Attachment:
        """The code that one of its units is attached to, if the file was read with `code`."""
        return self._code[unit.id]

    @cached_property
    def _code(self) -> dict[str, Attachment]:
        pieces, indexes = msgpack.decode(self.summary.code, type=tuple[list[Attachment], list[int]])
        return {unit.id: pieces[index] for unit, index in zip(self.units, indexes, strict=True)}


def takes_entry(unit: Unit, rule: Rule) -> bool:
    """Whether a pass judges the unit. The rule `comment` predates protection, and judges all."""
    return rule.legacy or not unit.protected


def judgeable(file: File, rule: Rule) -> list[Unit]:
    """The units of a file that take an entry."""
    return [unit for unit in file.units if takes_entry(unit, rule)]
