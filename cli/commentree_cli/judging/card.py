"""One unit in its code, with all that is known about it."""

from commentree.report.text import plain, shown
from commentree.service.passes.browse import Browsed
from commentree.service.passes.judging import dispositions
from commentree.service.passes.show import Shown
from commentree.service.passes.shown_units import ShownUnit
from commentree_cli.terminal import paint

Piece = tuple[str, str]
"""Text, and its style or nothing."""
Line = list[Piece]

_EFFECT_STYLES = {"removed": "red", "relocated": "magenta", "frozen": "yellow", "kept": "green"}
_ROLE_STYLES = {"comment": "dim", "string": "green", "keyword": "magenta", "name": "cyan"}
_WIDEST = 400


def style_of(disposition: dispositions.Disposition | None) -> str:
    return _EFFECT_STYLES[disposition.effect] if disposition else "dim"


def printable(text: str) -> str:
    return plain(text.replace("\t", "    "))


def render(line: Line, colour: bool) -> str:
    return "".join(paint(printable(text), style, colour and bool(style)) for text, style in line)


class Cards:
    """Draws the units that `show` found, in the sources that came with them."""

    def __init__(self, shown: Shown | Browsed, colour: bool) -> None:
        self._root, self._sources, self._colour = shown.root, shown.sources or {}, colour
        self._unjudged = "pending" if isinstance(shown, Shown) else ""
        self._files: dict[str, list[Line]] = {}

    def source(self, path: str) -> list[Line]:
        if path not in self._files:
            self._files[path] = [
                [(text, _ROLE_STYLES.get(role, "")) for text, role in line]
                for line in self._sources[path].runs(self._colour)
            ]
        return self._files[path]

    def heading(self, unit: ShownUnit) -> Line:
        end = "" if unit.end_line == unit.start_line else f"-{unit.end_line}"
        style = style_of(dispositions.spelled(unit.disposition or ""))
        return [
            (f"{shown(self._root, unit.path)}:{unit.start_line}{end}", "bold"),
            (f"  {unit.id}", "dim"),
            (f"  {unit.symbol}" if unit.symbol else "", "cyan"),
            (f"  [{unit.protected}]" if unit.protected else "", "yellow"),
            (f"  {unit.disposition or self._unjudged}", style),
        ]

    def code(self, unit: ShownUnit, first: int, last: int) -> list[Line]:
        """A range of lines of the unit's file. The gutter marks the unit and its code."""
        source = self.source(unit.path)
        digits, found = len(str(len(source))) + 1, []
        for number in range(max(first, 1), min(last, len(source)) + 1):
            line, gutter = source[number - 1], (f"{number:>{digits}}   ", "dim")
            if unit.start_line <= number <= unit.end_line:
                line, gutter = _marked(line, unit, number), (f"{number:>{digits}} ▌ ", "yellow")
            elif (unit.code_start_line or 0) <= number <= (unit.code_end_line or 0):
                gutter = (f"{number:>{digits}} │ ", "dim")
            found.append([gutter, *line])
        return found


def is_of_unit(line: Line) -> bool:
    return "▌" in line[0][0]


def _marked(line: Line, unit: ShownUnit, number: int) -> Line:
    text, own = "".join(piece for piece, _ in line), unit.text.splitlines() or [""]
    start = max(text.rfind(own[0].rstrip()), 0) if number == unit.start_line else 0
    end = len(text)
    if number == unit.end_line and (last := text.find(own[-1], start)) >= 0:
        end = last + len(own[-1])
    before = text[:start] if start < _WIDEST else f"…{text[start - 40 : start]}"
    return [(before, ""), (text[start:end], "yellow"), (text[end : end + _WIDEST], "")]


def facts(unit: ShownUnit) -> list[Line]:
    own = ("basis", "unguard", "title", "retained", "rejected")
    labelled = [("guarded", unit.guarded, "yellow")] if unit.guarded else []
    labelled += [(label, text, "dim") for label in own if (text := getattr(unit, label))]
    labelled += [
        ("intake", f"{each['kind']}, {each.get('action') or each['state']}: {each['text']}", "red")
        for each in unit.escalations
    ]
    labelled += [("evidence", f"{each.check}: {each.message}", "cyan") for each in unit.evidence]
    return [[(f"  {label}: ", style), (text, "")] for label, text, style in labelled]
