"""The files at some paths of a revision, each with what its path says about it."""

import os
from collections.abc import Callable, Collection, Iterable, Iterator
from copy import copy
from functools import cache

from commentree.config import globs
from commentree.config.governing import Config
from commentree.corpus.discovery import exclusions, supporting
from commentree.corpus.files import File
from commentree.corpus.options import Options
from commentree.corpus.paths import ancestors
from commentree.corpus.revision import Revision
from commentree.errors import CommentreeError
from commentree.syntax.languages import catalog, detection, templates
from commentree.unit.rules import Rule

_LANGUAGE = "linguist-language"
_ANY_FILE = "~no such file~.~"
"""Only a pattern such as `*` matches this. It sets a repository's label, and no file's language."""


def implied_language(
    config: Config, path: str, stated: str | None = None
) -> tuple[str | None, str]:
    """A file's `implied` language and `extension`. `stated` is its `linguist-language`."""
    if config.values.languages and (name := config.language_of(path)):
        return name, ""
    filename = path.rpartition("/")[2]
    named = detection.by_name(filename), detection.extension_of(filename)
    return detection.by_attribute(stated, *named) if stated else named


def excluder(patterns: tuple[str, ...], root: str, folder: str) -> Callable[[str], bool]:
    """Whether `--exclude` matches a path. A pattern may start at the root or at `folder`."""
    from_root = globs.matcher(patterns)
    spelled = tuple(p for p in patterns if "/" in p.rstrip("/").removeprefix("**/") or p[:1] == "!")
    here = os.path.join(os.path.realpath(folder), "") if spelled else ""
    from_here = globs.matcher(spelled, here.replace(os.sep, "/"))
    top = os.path.join(root, "").replace(os.sep, "/")
    return lambda path: from_root(path) or from_here(top + path)


@cache
def _may_hold(name: str, wanted: tuple[str, ...]) -> bool:
    language = catalog.load(name)
    if language.template or language.notebook or language.ambiguous or name in templates.HOSTS:
        return True
    others = [lookalike.language for lookalike in language.lookalikes]
    return any(n in wanted for n in (name, *others)) or bool(
        catalog.query_source(language, "injections")
    )


class Listing:
    """The files at `paths`, in order. It does not ask whether they exist.

    A file that the user `named` is read whatever it is, and a named folder is not vendored.
    A `rule` replaces each file's own. `test_modules` are test code, whatever they are called.
    """

    def __init__(
        self,
        revision: Revision,
        options: Options,
        paths: Iterable[str],
        named: Collection[str] = (),
        rule: Rule | None = None,
        test_modules: Collection[str] = (),
    ) -> None:
        self.revision, self.paths = revision, sorted(paths)
        self._options, self._named, self._rule = options, set(named), rule
        self.test_modules = test_modules
        self._names_parts = any(named)
        self._excluded_by_flag = excluder(options.exclude, revision.root, options.folder)
        self._rules: list[Rule] | None = None
        self._in_folder = cache(self._look_at_folder)
        files = [path for path in self.paths if not path.endswith("/")]
        names = [_LANGUAGE] if options.all_files else [_LANGUAGE, *exclusions.LINGUIST]
        self.attributes = revision.attributes(names, [_ANY_FILE, *files]) if files else {}
        self._no_language = ("set", "unset", self.attributes.get((_ANY_FILE, _LANGUAGE)))

    def only(self, paths: list[str]) -> "Listing":
        """The listing of some of its paths, which are in order."""
        narrowed = copy(self)
        narrowed.paths = paths
        return narrowed

    def rules(self) -> list[Rule]:
        """The rules of the folders that are not left out. This reads the configs."""
        if self._rules is None:
            folders = map(
                self._in_folder, dict.fromkeys([p.rpartition("/")[0] for p in self.paths])
            )
            self._rules = list({id(rule): rule for _, rule, why in folders if not why}.values())
        return self._rules

    def _look_at_folder(self, folder: str) -> tuple[Config, Rule, str | None]:
        """A folder's config and rule, and why it is left out."""
        named = self._named.intersection(ancestors(folder)) if self._names_parts else ()
        above = max(named, key=len, default="")
        reason = exclusions.by_folder(folder.removeprefix(above))
        try:
            config = self.revision.config.at(folder)
        except CommentreeError:
            # A broken config does not matter where no file is read, as among a test's inputs.
            outer = self._in_folder(folder.rpartition("/")[0])[0] if folder != above else None
            if not outer or self._options.all_files or not (reason or outer.excludes(f"{folder}/")):
                raise
            config = outer
        return config, self._rule or config.rule(self._options.rule), reason

    def __iter__(self) -> Iterator[File]:
        revision, options, attributes = self.revision, self._options, self.attributes
        has_filters = any((options.exclude, options.languages, attributes))
        has_filters |= options.tests != "include"
        for path in self.paths:
            folder, _, filename = path.rpartition("/")
            config, rule, reason = self._in_folder(folder)
            named, stated = path in self._named, attributes and attributes.get((path, _LANGUAGE))
            stated = stated if stated and stated not in self._no_language else None
            language, extension = implied_language(config, path, stated)
            keep = named or options.all_files
            file = File(revision, path, config, rule, language, extension, named, keep)
            if not filename:
                file.left_out = exclusions.NESTED
            elif not named:
                reason = reason or exclusions.by_filename(filename)
                file.left_out = None if keep and reason != exclusions.RECORDS else reason
            may_filter = has_filters or config.layers or self._rule
            if may_filter and file.left_out not in (exclusions.NESTED, exclusions.RECORDS):
                file.left_out = self._filter(file)
            yield file

    def _filter(self, file: File) -> str | None:
        """Why attributes, globs or a choice of languages leave a file out."""
        if self._excluded_by_flag(file.path):
            return exclusions.EXCLUDED
        if not file.keep and file.config.values.exclude and file.config.excludes(file.path):
            return exclusions.EXCLUDED
        if not file.keep and (reason := self._by_attributes(file)):
            return reason
        if not file.config.in_rule(file.rule, file.path):
            return exclusions.OUTSIDE_RULE
        for wanted in (self._options.languages, file.rule.languages):
            if wanted and file.implied and not _may_hold(file.implied, wanted):
                return exclusions.OTHER_LANGUAGE
        return None if self._options.tests == "include" else self._by_tests(file)

    def _by_tests(self, file: File) -> str | None:
        file.is_test = supporting.is_test(file.path, file.config, self.test_modules)
        if file.is_test:
            return exclusions.TEST_CODE if self._options.tests == "exclude" else None
        may_have_tests = file.implied in supporting.INNER_TESTS
        is_unwanted = self._options.tests == "only" and not may_have_tests
        return exclusions.NO_TEST_CODE if is_unwanted else None

    def _by_attributes(self, file: File) -> str | None:
        """A set attribute leaves a file out, and an unset one overrules the file's path."""
        reason = file.left_out
        for attribute, marked in exclusions.LINGUIST.items():
            value = self.attributes.get((file.path, attribute))
            if value in ("unset", "false"):
                file.keep |= marked == exclusions.GENERATED
                if reason == marked or (file.keep and reason == exclusions.MINIFIED):
                    reason = None
            elif value:
                return marked
        return reason
