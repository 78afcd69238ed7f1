"""The declaration of `history`."""

from commentree.checking.lane import Example, Lane
from commentree.config.declarations import LaneDeclaration

_STORY = r"""
    \b(?:we|I|this|it|(?:this|the)\ (?:code|function|method|test))\ (?:\w+ly\ )?used\ to\ \w+
  | \b(?:previously|originally|formerly),?\ (?:we|I|this\ (?:was|used|code|function|method))\b
  | \b(?:we|I)\ (?:had\ )?(?:previously|originally|formerly)\ \w+
  | (?:^|\.\ )(?:previously|originally|formerly)(?:,|\ th(?:e|is)\b|\ it\b)
  | \b(?:an?|the)\ (?:earlier|previous|old|first)\ (?:version|implementation|draft)\ of\ this\b
  | \b(?:we|I)\ (?:have\ |recently\ )?(?:refactored|rewrote|(?:migrated|switched)\ from)\b
  | \b(?:before|after|until|prior\ to|without)\ this\ (?:fix|refactor(?:ing)?)\b
"""
_WORK_UNDER_WAY = r"""
    \b(?:review\ round|round\ \d+\ (?:of\ )?review|review\ (?:finding|comment|item))\b(?:\ \#?\d+)?
  | \b(?:per|from|address(?:es|ing)?)\ (?:the\ )?(?:code\ |PR\ )?review(?:er)?
    (?:\ feedback\b|(?!\ ?\w))
  | \b(?:this|a\ (?:later|follow-?up|future)|the\ next)\ (?:PR|pull\ request)\b
  | \b(?:per|see|from)\ (?:the\ )?(?:implementation\ )?plan(?:'s)?\ (?:step|task|phase|section|§)
  | \b(?:step|task|phase)\ [\d.]+\ (?:of|in)\ the\ (?:\w+\ )?plan\b
  | (?:^|\(|\b(?:see|per|from|added\ in)\ )(?-i:Task|Sprint|Milestone)\ \d+(?:\.\d+)*\b
"""
_LINE_NUMBER = r"""
    \blines?\ ~?\d{2,}(?:-\d+)?\ (?:above|below)\b
  | \bsee\ lines?\ ~?\d{2,}
  | (?<![\w/.:-])[\w/-]+\.(?:py|go|rs|[jt]sx?|java|rb|cs|cpp|kt|swift):\d{2,}\b(?!:)
"""

DECLARATION = LaneDeclaration(
    match=f"(?ix) {_STORY} | {_WORK_UNDER_WAY} | {_LINE_NUMBER}",
    message='"{match}" will not make sense for long. Say what holds now; git keeps the story.',
)

LANE = Lane.declared(
    DECLARATION,
    name="history",
    text="""\
The story of a change, or a reference that will not last.

That is a phrase such as "we previously", or a reference to a plan, a task, a review round, a pull
request under way or a line number. Say what holds now, and leave the story to the commit message.
Teams differ on issue numbers and dates, so those are left to a lane of your own.""",
    claim="the comment narrates a past change",
    default_in=("check",),
    invalid=(
        Example(
            "go",
            """\
// We used to retry here (review round 2).
var attempts = 1
""",
        ),
    ),
    valid=(
        Example(
            "go",
            """\
// This is used to skip rows that are no longer live, see #481.
var seen = 1
""",
        ),
    ),
)
