"""Why a file is left out of a scan, as far as its path tells."""

GENERATED = "generated"
MINIFIED = "minified"
VENDORED = "vendored"
EXCLUDED = "excluded"
BINARY = "binary"
LFS_POINTER = "Git LFS pointer"
SPECIAL = "special file"
SYMLINK = "symbolic link"
NESTED = "nested repository"
RECORDS = "consolidation record"
REPORT = "audit report"
IGNORED = "ignored by git"
MISSING = "missing"
NOT_ON_DISK = "not in the working tree"
"""What a scan says of a tracked file that is `MISSING`, or outside a sparse checkout."""
UNKNOWN = "unknown language"
OTHER_LANGUAGE = "other language"
TEST_CODE = "test code"
NO_TEST_CODE = "without test code"
OUTSIDE_RULE = "outside the rule"

LINGUIST = {"linguist-generated": GENERATED, "linguist-vendored": VENDORED}

_VENDOR_FOLDERS = frozenset(("vendor", "node_modules", "third_party"))
_MINIFIED_NAMES = (".min.js", ".min.mjs", ".min.css", "-min.js")


def by_folder(below: str) -> str | None:
    """Why a folder is left out. `below` is its path under the folder that the user named."""
    folders = below.split("/")
    if ".consolidation" in folders:
        return RECORDS
    return None if _VENDOR_FOLDERS.isdisjoint(folders) else VENDORED


def by_filename(filename: str) -> str | None:
    return MINIFIED if filename.lower().endswith(_MINIFIED_NAMES) else None


def by_path(path: str) -> str | None:
    folder, _, filename = path.rpartition("/")
    return by_folder(folder) or by_filename(filename)
