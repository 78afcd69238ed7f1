"""Each language's own lexer, as the judge of where the comments are."""

from pathlib import Path

import msgspec
import xxhash

from benchmarks.corpora import Corpus
from benchmarks.oracles import clang, drivers, python, shell
from benchmarks.oracles.spans import Answer, Oracle
from benchmarks.packages import build_once, home

ORACLES = {
    "python": Oracle("tokenize, ast", python.lex),
    "c": Oracle("libclang", clang.lex_c),
    "cpp": Oracle("libclang", clang.lex_cpp),
    "javascript": Oracle("Babel", drivers.lex_babel),
    "typescript": Oracle("Babel", drivers.lex_babel),
    "go": Oracle("go/scanner", drivers.lex_go),
    "java": Oracle("javac", drivers.lex_java),
    "ruby": Oracle("Ripper", drivers.lex_ruby),
    "php": Oracle("token_get_all", drivers.lex_php, blind_to=("html", "css", "javascript")),
    "shell": Oracle("shfmt", shell.lex),
}


def answers(corpus: Corpus) -> dict[str, Answer]:
    """The lexer's answer for each path, kept until the corpus or this package changes."""
    root = corpus.folder()
    files = corpus.files()

    def ask(folder: Path) -> None:
        paths = [file.relative_to(root).as_posix() for file in files]
        found = dict(zip(paths, ORACLES[corpus.language].lex(files), strict=True))
        (folder / "answers.json").write_bytes(msgspec.json.encode(found))

    own_files = sorted(path for path in Path(__file__).parent.iterdir() if path.is_file())
    folder = build_once(home() / "answers" / f"{root.name}-{_digest(own_files + files)}", ask)
    return msgspec.json.decode((folder / "answers.json").read_bytes(), type=dict[str, Answer])


def _digest(files: list[Path]) -> str:
    digest = xxhash.xxh3_64()
    for file in files:
        digest.update(file.read_bytes())
    return digest.hexdigest()
