"""What a lane declares about itself. A declaration is cheap to import, and loads no detector."""

import re
from importlib import import_module
from typing import TYPE_CHECKING, Any, Literal

from msgspec import Struct

from commentree.checking.findings import Tier
from commentree.config.declarations import LaneDeclaration
from commentree.regexes import compiled
from commentree.syntax.languages import catalog

if TYPE_CHECKING:
    from commentree.checking.detector import Detector

Command = Literal["check", "audit"]

Need = Literal["change", "finished change", "definitions", "protected", "tree"]
"""What a lane must see, beyond the unprotected comments of the files at hand.

`change`: a `before` to compare with. `finished change`: one that is not half made, as it is after
an agent's single edit. `definitions`: also those that have no comment. `protected`: the protected
comments too. `tree`: every file, however few of them changed.
"""

Blame = Literal["written", "new", "caused"]
"""Which of a lane's findings are a change's doing, and so are reported by `check`.

`written`: those on lines that it wrote. `new`: those that the lane does not make on the earlier
version. `caused`: all, because the detector compares the two versions itself.
"""

Fix = Literal["never", "always", "once committed"]
"""When `--fix` may remove the lines that the detector marks as removable."""


class Example(Struct, frozen=True):
    """A file in some language, or with the language `diff` a change to several.

    In a diff, `--- NAME` opens each file, and every other line starts with `-`, `+` or a space.
    """

    language: str
    text: str

    def files(self, side: Literal["before", "after"]) -> dict[str, str]:
        """The example's files, by name, on one side of its change."""
        if self.language != "diff":
            name = f"example{catalog.load(self.language).extensions[0]}"
            return {name: self.text} if side == "after" else {}
        other = "[+]" if side == "before" else "-"
        parts = re.findall(r"(?m)^--- (.*)\n((?:(?!--- ).*\n)*)", self.text)
        files = {name: compiled(rf"(?m)^(?:{other}.*\n|.)").sub("", text) for name, text in parts}
        return {name: text for name, text in files.items() if text}


class Lane(Struct, frozen=True, kw_only=True):
    """One kind of finding. Each module or package of `lanes` declares one, as `LANE`."""

    name: str
    text: str
    """Markdown for users. Its first line says what the lane finds."""
    detector: "Detector | str"
    """The detector, or the name of the module that has it as `DETECTOR`."""
    tier: Tier = "heuristic"
    """The tier of a finding whose mark gives none."""
    default_in: tuple[Command, ...] = ()
    """The commands that run the lane unless the config turns it off."""
    needs: tuple[Need, ...] = ()
    blame: Blame = "written"
    fix: Fix = "never"
    part_of: "Lane | None" = None
    """The wider lane, whose name, level and suppressions also stand for this one."""
    excuses_loss: bool = False
    """A comment that the lane marks is no loss if a change drops it."""
    is_about_comments: bool = True
    """If not, `audit --lanes all` leaves the lane out."""
    invalid: tuple[Example, ...] = ()
    """Examples that the lane must report."""
    valid: tuple[Example, ...] = ()
    """Examples that it must leave alone."""
    declaration: LaneDeclaration | None = None
    """The keys of a lane that is data. Its detector's module has `detector_for(lane)`."""
    claim: str = ""
    """If set, the lane's findings on units all make this claim, whatever they made before."""

    @classmethod
    def declared(cls, declaration: LaneDeclaration, **fields: Any) -> "Lane":
        """A lane that is data, as those of a config are."""
        return cls(
            declaration=declaration,
            detector="commentree.checking.declared.detector",
            needs=("protected",),
            blame="caused",
            **{"claim": "the comment breaks the rule", **fields},
        )

    @property
    def names(self) -> tuple[str, ...]:
        """The names that stand for the lane in a config: any wider lane's, and then its own."""
        return (self.part_of.name, self.name) if self.part_of else (self.name,)

    @property
    def summary(self) -> str:
        return self.text.partition("\n")[0]

    def load(self) -> "Detector":
        if not isinstance(self.detector, str):
            return self.detector
        module = import_module(self.detector)
        detector: Detector = module.detector_for(self) if self.declaration else module.DETECTOR
        return detector
