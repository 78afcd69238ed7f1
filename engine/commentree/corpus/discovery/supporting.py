"""Which files are tests, examples or benchmarks, by each ecosystem's conventions."""

from collections.abc import Container
from typing import TYPE_CHECKING

from commentree.regexes import lazy_regex

if TYPE_CHECKING:
    from commentree.config.governing import Config

CHOICES = ("include", "exclude", "only")
"""What a scan can do with test code."""
INNER_TESTS = ("rust",)
"""The languages that keep tests inside other files. Their `interface.scm` captures those."""

_TEST_FOLDER = lazy_regex(
    r"""(?x) (?:^|/) (?:
      (?i: tests? | test[-_]?(?:data|suite|cases) | unit[-_]?tests? | integration[-_]?tests? )
    | __tests__ | __mocks__ | __fixtures__ | __snapshots__ | e2e | cypress
    | [^/]*[-_.]tests | tests[-_][^/]* | [^/]*Tests | [^/]*\.(?:Unit)?Test
    | src/(?:[a-z]\w*Test|testFixtures) )/
    | (?:^|/) specs?/ .* \.(?:rb|cr|lua|php|[cm]?[jt]sx?|coffee) $"""
)
_TEST_FILE = lazy_regex(
    r"""(?x) (?:^|/) (?: conftest\.py | tests\.py | tests?\.(?:rs|[cm]?[jt]s)
    | test_[^/]*\.(?:py|pyx|rb|lua|sh|c|cc|cpp|cxx) | test[-_][^/]*\.[Rr] ) $
    | (?: _test\.\w+ | _(?:tests|unittest)\.(?:py|rs|erl|c|cc|cpp|cxx|h)
    | -test\.(?:c|cc|cpp|[jt]sx?)
    | _spec\.(?:rb|cr|lua) | \.(?:test|test-d|spec|cy)\.[cm]?[jt]sx? | _SUITE\.erl
    | [a-z\d]Tests?\.(?:java|kt|scala|groovy|cs|fs|php|swift|mm?|cls) | Spec\.(?:scala|groovy|hs)
    | \.Tests\.ps1 | \.t\.sol | \.tftest\.hcl | \.t | \.bats | \.feature ) $"""
)
_EXAMPLE = lazy_regex(
    r"""(?x) (?:^|/) (?i: _?examples | (?<!com/)(?<!org/)(?<!src/)_?example | demos? | samples
    | bench(?:es|marks?)? | [^/]*\.benchmarks | src/jmh )/
    | \.(?:stories|bench)\.[cm]?[jt]sx? $"""
)
_MAIN_SOURCES = lazy_regex(r"(?:^|(?<=/))src/(?:main|[a-z]+Main)/.*")
"""Maven and Gradle ship all of this, whatever its packages and classes are called."""


def is_test(path: str, config: "Config", test_modules: Container[str] = ()) -> bool:
    """Whether a whole file is test code, as the `test_modules` are whatever their names."""
    if (stated := config.calls_test(path)) is not None:
        return stated
    if path in test_modules:
        return True
    path = _MAIN_SOURCES.sub("", path)
    return bool(_TEST_FOLDER.search(path) or _TEST_FILE.search(path))


def is_supporting(path: str, config: "Config") -> bool:
    """Whether a file is a test, an example or a benchmark, and so no part of the product.

    `config` may be any of its tree, since it leads to the one that governs the file.
    """
    config = config.of(path)
    if (stated := config.calls_test(path)) is not None:
        return stated
    return is_test(path, config) or bool(_EXAMPLE.search(_MAIN_SOURCES.sub("", path)))
