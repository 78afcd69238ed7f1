"""Wording that the messages of every layer share."""

import re


def plural(number: int, noun: str, nouns: str = "") -> str:
    return f"{number:,} {noun if number == 1 else nouns or noun + 's'}"


def backticks(text: str, least: int) -> str:
    """A Markdown fence that the text cannot close."""
    return "`" * max([least, *(len(run) + 1 for run in re.findall("`+", text))])
