"""C and C++: libclang's tokens, which include those of branches the preprocessor skips."""

from collections.abc import Iterator
from pathlib import Path

from benchmarks.oracles.spans import Answer, Rejected, trimmed
from benchmarks.programs import BenchmarkError

# CXTranslationUnit_SingleFileParse, which the Python binding does not name.
_IGNORE_INCLUDES = 0x400


def lex_c(files: list[Path]) -> Iterator[Answer]:
    return (_answer(file, ["-xc", "-std=c17", "-fno-trigraphs"]) for file in files)


def lex_cpp(files: list[Path]) -> Iterator[Answer]:
    return (_answer(file, ["-xc++", "-std=c++20"]) for file in files)


def _answer(file: Path, arguments: list[str]) -> Answer:
    try:
        from clang import cindex
    except ImportError:
        raise BenchmarkError("libclang is not installed; install the bench extra") from None
    options = _IGNORE_INCLUDES | cindex.TranslationUnit.PARSE_SKIP_FUNCTION_BODIES
    try:
        unit = cindex.Index.create().parse(str(file), arguments, options=options)
    except cindex.TranslationUnitLoadError as error:
        return Rejected(str(error))
    source = file.read_bytes()
    tokens = unit.get_tokens(extent=unit.get_extent(str(file), (0, len(source))))
    extents = (token.extent for token in tokens if token.kind == cindex.TokenKind.COMMENT)
    # Clang starts a token at a line splice that comes directly before it.
    return trimmed(source, ((source.index(b"/", e.start.offset), e.end.offset) for e in extents))
