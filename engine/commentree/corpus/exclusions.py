"""Why a file is left out of a scan, as far as its path tells."""

GENERATED = "generated"
MINIFIED = "minified"
VENDORED = "vendored"
EXCLUDED = "excluded"
BINARY = "binary"
SPECIAL = "special file"
SYMLINK = "symbolic link"
NESTED = "nested repository"
RECORDS = "consolidation record"
REPORT = "audit report"
MISSING = "not in the working tree"
UNKNOWN = "unknown language"
OTHER_LANGUAGE = "other language"
OUTSIDE_RULE = "outside the rule"

LINGUIST = {"linguist-generated": GENERATED, "linguist-vendored": VENDORED}

_VENDOR_FOLDERS = frozenset(("vendor", "node_modules", "third_party"))
_MINIFIED_NAMES = (".min.js", ".min.mjs", ".min.css", "-min.js")


def by_path(below: str) -> str | None:
    """`below` is the part of a path under the folder that the user named."""
    *folders, name = below.split("/")
    if ".consolidation" in folders:
        return RECORDS
    if not _VENDOR_FOLDERS.isdisjoint(folders):
        return VENDORED
    return MINIFIED if name.lower().endswith(_MINIFIED_NAMES) else None
