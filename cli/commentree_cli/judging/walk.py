"""The interactive `judge`: one screen for each pending unit, one key for each disposition."""

import contextlib
import shutil
import sys
from collections.abc import Callable, Iterator

from msgspec.structs import replace
from rich.columns import Columns
from rich.console import Console
from rich.text import Text

from commentree.errors import Refused
from commentree.service.passes.judging import Judged, Judgement, Objection, Progress, dispositions
from commentree.service.passes.show import Shown
from commentree.service.passes.shown_units import ShownUnit
from commentree_cli.judging import card, keyboard
from commentree_cli.judging.card import Cards, Line
from commentree_cli.terminal import has_colour

_KEYS = {
    "k": dispositions.KEEP,
    "r": dispositions.REGENERABLE,
    "o": dispositions.OBSOLETE,
    "a": dispositions.ADR,
    "u": dispositions.UNVERIFIABLE,
    "d": dispositions.DEFECT,
    "p": dispositions.RULED,
}
_ASKS = {
    dispositions.KEEP: "What does it add to the code? Cite `line N` or `path:N`.",
    dispositions.REGENERABLE: "Which signature, names or control flow say the same?",
    dispositions.OBSOLETE: "What shows that its subject is gone? Cite `line N`, or `absent: NAME`.",
    dispositions.ADR: "A title for the decision record, if you like.",
    dispositions.UNVERIFIABLE: "Where does its truth lie? You may leave this empty.",
    dispositions.DEFECT: "What does the code do instead? Cite `line N` or `path:N`.",
    dispositions.RULED: "Which ruling in the intake allows it?",
}
_ASKS_UNGUARD = "A program may read it. Why is it safe to remove? Without a reason, it stays."
_MOVES = {"s": 1, " ": 1, keyboard.RIGHT: 1, "b": -1, keyboard.LEFT: -1}
_SCROLLS = {keyboard.UP: -3, keyboard.DOWN: 3, keyboard.PAGE_UP: -20, keyboard.PAGE_DOWN: 20}
_OTHER_KEYS = {"s": "skip", "b": "back", "↑↓": "scroll", "?": "help", "q": "quit"}
_GO_BACK = "  (Ctrl-D goes back)"
_BAR, _FOOT = 20, 5


def _text(line: Line) -> Text:
    return Text.assemble(*((card.printable(text), style) for text, style in line))


def _help() -> list[Line]:
    meanings: list[Line] = [
        [
            (f" {key}  ", "bold"),
            (f"{d.short:13}", card.style_of(d)),
            (f"{d.effect:10}", "dim"),
            (d.meaning, ""),
        ]
        for key, d in reversed(_KEYS.items())
    ]
    advice = (
        "Where several fit, the highest wins. When in doubt, freeze.",
        "The stranger is a competent engineer with this file alone, and no search.",
        "Each judgement is saved at once. At the prompt, ↑ recalls earlier bases.",
    )
    return [[], *meanings, [], *([(f" {sentence}", "")] for sentence in advice)]


class Walk:
    """A walk through the shown units. `judge` records one judgement."""

    def __init__(self, shown: Shown, judge: Callable[[Judgement], Judged]) -> None:
        self._units, self._record = shown.units, judge
        colour = has_colour(sys.stdout)
        self._console = Console(color_system="standard" if colour else None, force_terminal=True)
        self._cards = Cards(shown, colour)
        self._index = self._scroll = 0
        self._message: Line = []
        self._progress: Progress = shown
        self._judged: dict[str, Judged] = {}

    def run(self) -> tuple[Progress, list[Judged]]:
        """Where the pass stands at the end, and the last result for each unit that was judged."""
        with self._own_screen(), contextlib.suppress(EOFError):
            while self._index < len(self._units):
                size = shutil.get_terminal_size()
                self._draw(self._menu(size.columns))
                if (key := keyboard.key(size)) == "q":
                    break
                self._obey(key)
        return self._progress, list(self._judged.values())

    @contextlib.contextmanager
    def _own_screen(self) -> Iterator[None]:
        self._console.set_alt_screen(True)
        try:
            yield
        finally:
            self._console.set_alt_screen(False)

    def _wrapped(self, line: Line, width: int, hang: int = 0) -> list[Text]:
        """Wrap a line after its first piece, whose last `hang` characters repeat on each row."""
        (lead, style), *rest = line
        first, *others = _text(rest).wrap(self._console, max(width - len(lead) - 1, 20))
        indent = lead[len(lead) - hang :].rjust(len(lead))
        return [_text([(lead, style)]) + first, *(_text([(indent, style)]) + o for o in others)]

    def _menu(self, width: int) -> list[Text]:
        groups = (
            [(key, each.short, card.style_of(each)) for key, each in _KEYS.items()],
            [(key, word, "dim") for key, word in _OTHER_KEYS.items()],
        )
        rows: list[Text] = []
        for group in groups:
            items = [_text([(key, "bold"), (f" {word}", style)]) for key, word, style in group]
            options = self._console.options.update_width(width - 1)
            for segments in self._console.render_lines(Columns(items, (0, 2)), options, pad=False):
                rows.append(Text.assemble(*((each.text, each.style or "") for each in segments)))
        return rows

    def _obey(self, key: str) -> None:
        self._message = []
        if key in _KEYS:
            self._judge(_KEYS[key])
        elif key in _MOVES:
            self._index, self._scroll = max(self._index + _MOVES[key], 0), 0
        elif key in _SCROLLS:
            self._scroll += _SCROLLS[key]
        elif key == "?":
            self._draw([Text("Any key goes back.", "dim")], list(map(_text, _help())))
            keyboard.key(shutil.get_terminal_size())

    def _judge(self, disposition: dispositions.Disposition) -> None:
        unit = self._units[self._index]
        field = "title" if disposition is dispositions.ADR else "basis"
        typed = getattr(unit, field) if unit.disposition == disposition.name else ""
        while (typed := self._ask(disposition, field, typed)) is not None:
            texts = {"basis": None, "title": None, "unguard": None, field: typed}
            if unit.guarded and disposition.removes:
                if (reason := self._ask(disposition, "unguard", unit.unguard)) is None:
                    continue
                texts["unguard"] = reason or None
            try:
                done = self._record(Judgement(unit.id, disposition.short, **texts))
            except Refused as refusal:
                error = refusal.errors[0]
                reason = error.reason if isinstance(error, Objection) else error.cause
                self._message = [(f"{reason}. {error.remedy}", "red")]
                continue
            self._progress = self._judged[unit.id] = done
            self._units[self._index] = replace(unit, disposition=disposition.name, **texts)
            self._message = [(f"✓ {unit.path}:{unit.start_line} {disposition.short}", "dim")]
            self._message += [(f"; {caution}", "yellow") for _, caution in done.cautions]
            self._index, self._scroll = self._index + 1, 0
            return
        self._message = []

    def _ask(
        self, disposition: dispositions.Disposition, field: str, typed: str | None
    ) -> str | None:
        """The text that was typed, or None if the person goes back."""
        name = _text([(disposition.name, card.style_of(disposition)), (_GO_BACK, "dim")])
        is_optional = field == "unguard" or not disposition.needs_basis
        self._draw([name, Text(_ASKS_UNGUARD if field == "unguard" else _ASKS[disposition])])
        try:
            text = keyboard.line(f"{field}: ", typed or "")
        except EOFError:
            return None
        return text if text or is_optional else None

    def _progress_bar(self) -> Line:
        total, left = self._progress.entries, self._progress.pending
        used, cap = self._progress.planned.judgements, self._progress.caps.judgements
        filled = _BAR * (total - left) // total
        return [
            ("━" * filled, "green"),
            ("─" * (_BAR - filled), "dim"),
            (f"  {total - left:,} of {total:,} judged  ", ""),
            (f"{used:,} of {cap:,} removals", "yellow" if used > cap else "dim"),
        ]

    def _code(self, unit: ShownUnit, width: int, height: int) -> list[Text]:
        """The file, with the unit a third of the way down, or higher if it is long."""
        length = len(self._cards.source(unit.path))
        marked = self._cards.code(unit, unit.start_line, unit.end_line)
        spare = height - sum(len(self._wrapped(line, width)) for line in marked)
        below = min(length - unit.end_line, max(spare - height // 3, 2))
        home = max(unit.start_line - max(spare - below, 1), 1)
        first = max(min(home + self._scroll, length - 2), 1)
        self._scroll = first - home
        rows: list[Text] = []
        for line in self._cards.code(unit, first, first + height):
            rows += self._wrapped(line, width, hang=2) if card.is_of_unit(line) else [_text(line)]
            if card.is_of_unit(line) and len(rows) > height:
                return [*rows[: height - 1], Text("  ↓ the comment goes on", "yellow")]
        return rows[:height]

    def _draw(self, foot: list[Text], body: list[Text] | None = None) -> None:
        width, height = shutil.get_terminal_size()
        unit, rule = self._units[self._index], Text("─" * (width - 1), "dim")
        head = [_text(self._progress_bar()), _text(self._cards.heading(unit)), rule]
        facts = [row for fact in card.facts(unit) for row in self._wrapped(fact, width)]
        foot = [*self._wrapped([("", ""), *self._message], width), *foot]
        room = max(height - len(head) - len(facts) - max(len(foot) + 2, _FOOT + 1), 3)
        body = self._code(unit, width, room) if body is None else body
        rows = [*head, *body, *[Text()] * (room - len(body)), *facts, rule, *foot]
        with self._console.capture() as captured:
            for row in rows:
                row.truncate(width - 1, overflow="ellipsis")
                self._console.print(row, soft_wrap=True)
        screen = captured.get()
        if self._console.is_dumb_terminal:
            sys.stdout.write(f"\n{screen}")
        else:
            sys.stdout.write("\x1b[H" + screen.replace("\n", "\x1b[K\n") + "\x1b[J")
        sys.stdout.flush()
