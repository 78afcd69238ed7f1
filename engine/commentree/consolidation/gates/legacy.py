"""What the regex script could see, which limits what its records can be blamed for."""

import re

from commentree.syntax.detection import extension_of
from commentree.unit.model import Unit

_SUFFIXES = """
    c h cpp cc cxx hpp hxx java js mjs ts tsx jsx go rs swift kt kts groovy gradle scala cs php css
    scss less dart py pyw rb sh bash zsh fish yaml yml toml r pl pm tcl ini mk dockerfile sql lua
    hs lhs elm ada adb vhd vhdl lisp clj cljs cljc el scm rkt asm
"""
_HASH_COMMENT = re.compile(r"(?m)^\s*#")


def _suffix(path: str) -> str:
    return extension_of(path.rpartition("/")[2])[1:]


def read_file(path: str) -> bool:
    return _suffix(path) in _SUFFIXES.split()


def saw(unit: Unit) -> bool:
    """Whether it saw the whole unit."""
    suffix, is_block = _suffix(unit.path), unit.text.startswith("/*")
    if not read_file(unit.path) or unit.kind == "docstring":
        return False
    if suffix == "php" and _HASH_COMMENT.search(re.sub(r"(?s)/\*.*?\*/", "", unit.text)):
        return False
    return is_block or (unit.kind != "block" and unit.placement == "standalone")
