"""Java: a method that overrides another inherits its documentation, with `@Override` or without."""

import posixpath
from collections import defaultdict

from commentree.corpus.coverage.sources import Items, Sources
from commentree.syntax.interface.model import Class

_STREAM_IN = (
    "read/0 read/1 read/3 skip/1 available/0 ready/0 mark/1 reset/0 markSupported/0 close/0"
)
_STREAM_OUT = "write/1 write/3 flush/0 close/0"
_STANDARD = {
    **dict.fromkeys(("Runnable", "Thread", "TimerTask"), "run/0"),
    **dict.fromkeys(("AutoCloseable", "Closeable"), "close/0"),
    **dict.fromkeys(("InputStream", "FilterInputStream", "Reader", "FilterReader"), _STREAM_IN),
    **dict.fromkeys(("OutputStream", "FilterOutputStream", "Writer", "FilterWriter"), _STREAM_OUT),
    **dict.fromkeys(("Exception", "RuntimeException", "Error"), "getMessage/0 getCause/0"),
    "Callable": "call/0",
    "CharSequence": "length/0 charAt/1 subSequence/2",
    "Comparable": "compareTo/1",
    "Comparator": "compare/2",
    "Enumeration": "hasMoreElements/0 nextElement/0",
    "Iterable": "iterator/0",
    "Iterator": "hasNext/0 next/0 remove/0",
}
"""The methods of the standard types that are most often extended."""

Located = tuple[str, Class]


def without_overrides(sources: Sources, paths: list[str]) -> Items:
    hierarchy = _Hierarchy(sources, paths)
    found = {}
    for path in paths:
        inherited = {
            f"{each.name}.{method}"
            for each in sources[path].classes
            for method in hierarchy.inherited(path, each).intersection(each.methods)
        }
        found[path] = [i for i in sources[path].items if f"{i.name}/{i.arity}" not in inherited]
    return found


class _Hierarchy:
    """A supertype is looked for in the same file, then beside it, then in any file of its name."""

    def __init__(self, sources: Sources, paths: list[str]) -> None:
        self._sources = sources
        self._by_name = defaultdict(list)
        for path in sources.ending_in((".java",)):
            self._by_name[posixpath.basename(path).removesuffix(".java")].append(path)
        level, read = set(paths), set(paths)
        while level:
            named = ((p, name) for p in level for c in sources[p].classes for name in c.supertypes)
            level = {file for path, name in named for file in self._files(path, name)} - read
            read.update(sources.read(level))

    def _files(self, path: str, name: str) -> list[str]:
        beside, namesakes = posixpath.join(posixpath.dirname(path), f"{name}.java"), self._by_name
        return [beside] if beside in namesakes[name] else namesakes[name]

    def _find(self, path: str, name: str, heir: Class) -> list[Located]:
        for files in ([path], self._files(path, name)):
            classes = ((file, each) for file in files for each in self._sources[file].classes)
            others = [(file, each) for file, each in classes if each is not heir]
            if found := [(f, each) for f, each in others if each.name.rpartition(".")[2] == name]:
                return found
        return []

    def inherited(self, path: str, heir: Class) -> set[str]:
        """The methods of all of a class's supertypes."""
        methods: set[str] = set()
        seen, waiting = {(path, heir.name)}, [(path, heir)]
        while waiting:
            path, heir = waiting.pop()
            for name in heir.supertypes:
                methods.update(_STANDARD.get(name, "").split())
                for file, supertype in self._find(path, name, heir):
                    if (file, supertype.name) not in seen:
                        seen.add((file, supertype.name))
                        waiting.append((file, supertype))
                        constructor = f"{name}/"
                        methods.update(
                            m for m in supertype.methods if not m.startswith(constructor)
                        )
        return methods
