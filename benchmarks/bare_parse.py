"""Parse every file and do nothing else: `python -m benchmarks.bare_parse LANGUAGE FOLDER JOBS`."""

import sys
from functools import cache, partial
from multiprocessing import Pool
from pathlib import Path
from typing import cast

from tree_sitter import Parser
from tree_sitter_language_pack import SupportedLanguage, get_parser


@cache
def _parser(language: str) -> Parser:
    return get_parser(cast(SupportedLanguage, language))


def _parse(language: str, file: Path) -> None:
    _parser(language).parse(file.read_bytes())


def main(language: str, folder: str, jobs: str) -> None:
    files = [path for path in Path(folder).rglob("*") if path.is_file()]
    with Pool(int(jobs)) as pool:
        pool.map(partial(_parse, language), files, chunksize=16)


if __name__ == "__main__":
    main(*sys.argv[1:])
