"""What a record holds."""

from collections import defaultdict

from msgspec import Struct

from commentree.passes.record.dispositions import Disposition
from commentree.passes.record.scope import ScopeItem, write_range

FORMAT = "1"
FLOORS = {
    "self-report": "the author's choice",
    "graph": "the config's knowledge_graph",
    "git": "git",
}
"""Where a pass's list of files may come from, as a record spells it and in words."""
SPLIT = "bound-driven split"
EXAMINED = "examined earlier"
NARROWING_REASONS = (SPLIT, "freshness exclusion", EXAMINED)
OPENER, CLOSER, UNIT = "@@record", "@@end", "@@unit"
REBASED_FROM = "rebased_from"
"""The header field that lists a pass's earlier baselines."""
REJECTED = "rejected"
"""The field with a reviewer's reason why a unit must stay."""
SETTLED = "settled"
"""In a waiting file, marks a unit that an earlier part of the pass judged: it `stays` or `goes`."""
LANGUAGES = "file_languages"

_REQUIRED = ("baseline_sha", "pass_kind", "unit_rule", "scope", "floor", "floor_observed")
OPTIONAL_KEYS = ("floor_since", "rule_digest", "reading", "narrowing_reason", "version")
HEADER_KEYS = ("format", *_REQUIRED, *OPTIONAL_KEYS, LANGUAGES)
TEXT_KEYS = (
    *("basis", "unguard", "title", "adr", "ruling", "retained"),
    *("id", "fingerprint", "code_digest"),
)
ENTRY_KEYS = ("file", "lines", "disposition", *TEXT_KEYS)


class Entry(Struct, kw_only=True):
    """A text field that is not given is empty."""

    file: str
    start: int
    end: int
    disposition: Disposition | None = None
    """None while the entry is pending."""
    basis: str = ""
    unguard: str = ""
    """Why the unit may go, although a program may read it."""
    title: str = ""
    adr: str = ""
    ruling: str = ""
    retained: str = ""
    id: str = ""
    fingerprint: str = ""
    code_digest: str = ""
    extra: dict[str, str] = {}
    remarks: list[str] = []
    """Lines that are no field."""

    @property
    def where(self) -> str:
        return f"{self.file}:{write_range(self.start, self.end)}"

    @property
    def removes(self) -> bool:
        return bool(self.disposition and self.disposition.removes)

    @property
    def goes(self) -> bool:
        """Whether the disposition removes the unit, and nothing has retained it."""
        return self.removes and not self.retained

    @property
    def is_judgement(self) -> bool:
        return bool(self.disposition and self.disposition.is_judgement)

    @property
    def freezes(self) -> bool:
        return bool(self.disposition and self.disposition.freezes)


class Record(Struct, kw_only=True):
    baseline_sha: str
    unit_rule: str
    scope: tuple[ScopeItem, ...]
    floor: str
    floor_observed: str
    pass_kind: str = "comment"
    format: str = FORMAT
    """Empty in a record of the regex script."""
    floor_since: str = ""
    rule_digest: str = ""
    reading: str = ""
    """`2` in a record of the second release, if the first would read one of its files otherwise."""
    version: str = ""
    """The version of commentree that began the pass. The first two releases gave none."""
    languages: dict[str, str | None] = {}
    """The language of each file. None marks one that was left out since it had none."""
    narrowing_reason: str = ""
    extra: dict[str, str] = {}
    remarks: list[str] = []
    entries: list[Entry] = []

    @property
    def is_of_early_release(self) -> bool:
        """Whether one of the first two releases began the pass. They read one config for it."""
        return bool(self.rule_digest) and not self.version

    @property
    def paths(self) -> list[str]:
        return list(dict.fromkeys(item.path for item in self.scope))

    def by_file(self) -> defaultdict[str, list[Entry]]:
        found = defaultdict(list)
        for entry in self.entries:
            found[entry.file].append(entry)
        return found

    @property
    def has_digests(self) -> bool:
        """Whether each entry names its unit without the baseline, as a typed one does not."""
        return all(entry.fingerprint and entry.code_digest for entry in self.entries)

    @property
    def former_baselines(self) -> list[str]:
        return self.extra.get(REBASED_FROM, "").split()

    @property
    def pending(self) -> list[Entry]:
        return [entry for entry in self.entries if entry.disposition is None]

    @property
    def judgements(self) -> int:
        """What counts against REMOVAL_JUDGEMENT_CAP."""
        return sum(entry.is_judgement for entry in self.entries)
