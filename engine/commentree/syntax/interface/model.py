"""A file's interface, as far as its own text tells. It is small, and is cached."""

from typing import Literal

from msgspec import Struct

Names = tuple[str, ...]
Part = Literal["whole", "partial", "body", "local"]
"""Other files may add to a `partial` type. A `body` only adds to a declaration elsewhere. What is
`local`, such as a macro of C, is public only in a header."""

C_FAMILY = frozenset(("c", "cpp", "objc", "cuda", "arduino", "glsl", "hlsl", "ispc", "metal"))
"""The languages that declare in headers what they define elsewhere."""


class Item(Struct, frozen=True, array_like=True, omit_defaults=True, gc=False):
    """A function, type or value that is public, unless its path or another file says otherwise."""

    name: str
    role: str
    line: int
    documented: bool
    arity: int = 0
    """The number of its parameters, where that tells two functions of one name apart."""
    part: Part = "whole"
    module: Names = ()
    """In Rust, the inline modules around it."""
    through: Names = ()
    """In Rust, the path that must be exported for it to be public: its own, or its type's."""


class Binding(Struct, frozen=True, array_like=True, omit_defaults=True, gc=False):
    """A name in a Rust module."""

    kind: Literal["item", "inline module", "module", "use"]
    module: Names
    name: str
    """`*` for a glob."""
    public: bool
    hidden: bool = False
    target: Names = ()
    """The path of a `use`, or the files that a module's `path` attributes name."""
    for_tests: bool = False
    """A module that is compiled only for tests."""


class Class(Struct, frozen=True, array_like=True, gc=False):
    """A Java class or interface, public or not."""

    name: str
    supertypes: Names
    """Without their packages."""
    methods: Names
    """Each as its name, a slash and its arity."""


class Interface(Struct, frozen=True, array_like=True, omit_defaults=True, gc=False):
    language: str = ""
    items: tuple[Item, ...] = ()
    bindings: tuple[Binding, ...] = ()
    classes: tuple[Class, ...] = ()
    includes: Names = ()
    """What a file of the C family includes, as it spells that."""
