"""The manual's chart. It paints its own ground, since a page's theme may not be the system's."""

from collections.abc import Iterator, Sequence
from html import escape

from benchmarks.results import Duel

_WIDTH, _TOP, _ROW, _BAR = 760, 52, 48, 16
_LEFT, _LONGEST = 250, 350
_TITLE = "Wall time: shorter is better, and each pair has its own scale"
_STYLE = """
text { font: 13px system-ui, sans-serif; fill: #1f2328 }
.title { font-weight: 600 } .ground { fill: #fff } .own { fill: #0969da } .peer { fill: #8c959f }
@media (prefers-color-scheme: dark) {
  text { fill: #e6edf3 } .ground { fill: #0d1117 } .own { fill: #4493f8 } .peer { fill: #6e7681 }
}
"""


def _pair(duel: Duel, top: int) -> Iterator[str]:
    yield f'<text x="16" y="{top + _BAR + 5}">{escape(duel.work)}</text>'
    bars = (("own", "commentree", duel.seconds), ("peer", duel.peer, duel.peer_seconds))
    for row, (style, name, seconds) in enumerate(bars):
        y = top + row * (_BAR + 2)
        width = max(1, round(_LONGEST * seconds / max(duel.seconds, duel.peer_seconds)))
        yield f'<rect class="{style}" x="{_LEFT}" y="{y}" width="{width}" height="{_BAR}" rx="2"/>'
        yield f'<text x="{_LEFT + width + 6}" y="{y + 13}">{escape(name)} {seconds:.2f} s</text>'


def svg(duels: Sequence[Duel]) -> str:
    height = _TOP + _ROW * len(duels)
    size = f'width="{_WIDTH}" height="{height}"'
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} viewBox="0 0 {_WIDTH} {height}">',
        f"<title>{_TITLE}</title><style>{_STYLE}</style>",
        f'<rect class="ground" {size} rx="6"/>',
        f'<text class="title" x="16" y="28">{_TITLE}</text>',
        *(line for n, duel in enumerate(duels) for line in _pair(duel, _TOP + n * _ROW)),
        "</svg>\n",
    ]
    return "\n".join(lines)
