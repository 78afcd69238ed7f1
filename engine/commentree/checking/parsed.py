"""One analysed file, as the lanes see it in a worker."""

from functools import cached_property

from msgspec import Struct

from commentree.checking.surroundings import Surroundings
from commentree.checking.words.mentions import vocabulary
from commentree.syntax.analysis import Analysis
from commentree.syntax.comments.comment import Comment
from commentree.syntax.languages.language import Language
from commentree.syntax.symbols.definitions import Definition
from commentree.unit.attachment import Attachment, attachments


class ParsedUnit(Struct, gc=False):
    """A unit, as a lane reads it."""

    index: int
    """The unit's position among all the units of its file."""
    comments: list[Comment]
    language: Language
    body: str
    """The bodies of its comments, joined by line breaks."""
    around: Surroundings

    @property
    def first(self) -> Comment:
        return self.comments[0]

    @property
    def last(self) -> Comment:
        return self.comments[-1]

    @property
    def line_above(self) -> str:
        return self.around.line_above(self.first)

    @property
    def line_below(self) -> str:
        return self.around.line_below(self.last)

    @property
    def is_prose(self) -> bool:
        """Whether it speaks to a reader of the code, as no licence and no order to a tool does."""
        reasons = {comment.protected for comment in self.comments}
        return "license" not in reasons and (self.first.documents or reasons != {"directive"})

    @property
    def is_on_declaration(self) -> bool:
        """Whether it documents a definition, or stands among the fields of a type."""
        owner = self.first.owner
        return owner is not None and (self.first.documents or owner.role == "type")

    @property
    def is_in_function(self) -> bool:
        owner = self.first.owner
        return not self.first.documents and owner is not None and owner.role == "function"


class ParsedFile:
    """The file that the lanes read. It has no path, because their notes are cached by content."""

    def __init__(
        self, analysis: Analysis, groups: list[list[Comment]], is_compared: bool = False
    ) -> None:
        self.analysis, self.groups = analysis, groups
        self.is_compared = is_compared
        """Whether the file is one version in a change. Its analysis then has every definition."""
        self.around = around = Surroundings(analysis)
        self.all_units = [
            ParsedUnit(i, unit, unit[0].marker.language, "\n".join([c.body for c in unit]), around)
            for i, unit in enumerate(groups)
        ]
        self.units = [u for u in self.all_units if not any(c.protected for c in u.comments)]
        """The units that are not protected."""

    @cached_property
    def attachments(self) -> list[Attachment]:
        return attachments(self.analysis, self.groups)

    @cached_property
    def vocabulary(self) -> set[bytes]:
        """The words of the file's code."""
        return vocabulary(self.around.code)

    def code_of(self, unit: ParsedUnit) -> Attachment:
        """The code attached to a unit. The first call finds that of the whole file."""
        return self.attachments[unit.index]

    def definition_of(self, unit: ParsedUnit, owner: Definition) -> bytes:
        """The text of a definition, without the unit that documents it."""
        view, start, end = self.analysis.source.view, unit.first.start, unit.last.end
        return view[owner.head : start] + view[max(owner.head, end) : owner.end]
