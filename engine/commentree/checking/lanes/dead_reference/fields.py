"""The fields of structs, which the grammars' queries do not give as definitions."""

from collections.abc import Iterator

from commentree.regexes import lazy_regex

_STRUCT = lazy_regex(rb"(?m)^([ \t]*)(?:\w.*)?\b(?:struct|union)\b[^;(){}=]*\{[ \t]*\n(?=\s)")
_FIELD_AFTER_ITS_TYPE = lazy_regex(rb"\(\*(\w+)\)\(|(?<=[\s*])([A-Za-z_]\w*)(?:\[.*?\])* ?[,;:]")
_FIELD_BEFORE_ITS_TYPE = lazy_regex(rb"\s*(?:pub\S* )?(\w+(?:, \w+)*)(?::|[ \t]+[\w*\[<])")


def fields_in(code: bytes) -> Iterator[bytes]:
    """The names of the fields of each struct, as C, Go and Rust declare them."""
    for opening in _STRUCT.finditer(code) if b"struct" in code or b"union" in code else ():
        end = code.find(b"\n%s}" % opening[1], opening.end() - 1)
        lines = code[opening.end() : max(end, 0)].split(b"\n")
        indent = min((len(line) - len(line.lstrip()) for line in lines if line.strip()), default=0)
        for line in (line for line in lines if line[indent : indent + 1].strip()):
            if not line.rstrip().endswith(b";"):
                field = _FIELD_BEFORE_ITS_TYPE.match(line)
                yield from field[1].split(b", ") if field and b"=" not in line else ()
            elif b"(" not in line or b"(*" in line:
                declared = _FIELD_AFTER_ITS_TYPE.findall(line.partition(b"=")[0].strip())
                yield from map(b"".join, declared[:1] if b"(" in line else declared)
