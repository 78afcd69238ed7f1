"""Makes text from a repository safe to show on a terminal, in Markdown and on GitHub."""

import re
from collections.abc import Iterable

from commentree.phrases import backticks as backticks
from commentree.phrases import plural as plural
from commentree.phrases import shown as shown

_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_MARKDOWN = r"[\\`*_\[\]<>|&~$@!]"


def plain(text: str) -> str:
    """Spell out what a terminal would obey: control characters, and those that reorder text."""
    return _UNSAFE.sub(lambda match: ascii(match[0])[1:-1], text)


def visible(text: str) -> str:
    """The text as `plain` gives it, but with its tabs."""
    return "\t".join(map(plain, text.split("\t")))


def preview(text: str, width: int = 100) -> str:
    """The start of a text, on one line of at most `width` characters."""
    words = " ".join(text[: width * 8].split())
    return plain(words if len(words) <= width else f"{words[: width - 1]}…")


def markdown_text(text: str) -> str:
    return re.sub(_MARKDOWN, r"\\\g<0>", plain(text))


def not_compared(languages: Iterable[str]) -> str:
    from commentree.service.choices import language_title  # Every command loads this module.

    titles = ", ".join(map(language_title, languages))
    return f"coverage has not been compared with the language's own tool for {titles}"


def for_log(line: str) -> str:
    """The line without `##[`, which GitHub's runner obeys anywhere, and which has no escape."""
    return line.replace("##[", "## [")


def annotation(level: str, message: str, **properties: str | int | None) -> str:
    """A workflow command of GitHub Actions."""
    escapes = {ord(char): f"%{ord(char):02X}" for char in "%:,\r\n"}
    listed = [f"{k}={plain(str(v).translate(escapes))}" for k, v in properties.items() if v]
    return for_log(f"::{level} {','.join(listed)}::{plain(message).replace('%', '%25')}")
