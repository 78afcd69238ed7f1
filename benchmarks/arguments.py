"""The command line that the benchmarks share."""

import argparse
from collections.abc import Mapping

from benchmarks.corpora import Corpus


def parser_for(description: str | None, corpora: Mapping[str, Corpus]) -> argparse.ArgumentParser:
    """A parser whose `corpora` result holds those named, or all of them."""

    def named(language: str) -> Corpus:
        if language not in corpora:
            raise argparse.ArgumentTypeError(f"choose from {', '.join(corpora)}")
        return corpora[language]

    parser = argparse.ArgumentParser(description=description)
    parser.add_argument(
        "corpora",
        metavar="LANGUAGE",
        nargs="*",
        type=named,
        default=list(corpora.values()),
        help=f"any of {', '.join(corpora)} (default: all)",
    )
    return parser


def positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError("give a whole number from 1 up")
    return int(text)
