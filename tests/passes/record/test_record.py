import codecs

import pytest
from hypothesis import given
from hypothesis import strategies as st

from commentree.errors import CommentreeError
from commentree.passes import record as records
from commentree.passes.record import Entry, Record, dispositions, storage
from commentree.passes.record.scope import ScopeItem

TYPED = """\
baseline_sha: 3f2a9c1e
pass_kind: comment
unit_rule: comment (a run of comment lines)
scope: src/a.py, "b,é.py":3-9
floor: self-report
floor_observed: 2026-08-03T10:00:00
owner: the billing team
@@unit 1
file: src/a.py
lines: 10-12
disposition: Regenerable → DELETE
basis: the loop at src/a.py:13 says it
ticket: 7
"""


def causes(text):
    return [f"{fault.cause}. {fault.remedy}" for fault in records.inspect(text.encode())[1]]


def test_a_typed_record_is_read():
    record, faults = records.inspect(TYPED.encode())
    assert faults == []
    assert not record.format
    assert (record.unit_rule, record.floor_observed) == ("comment", "2026-08-03T10:00:00")
    assert record.scope == (ScopeItem("src/a.py"), ScopeItem("b,é.py", (3, 9)))
    assert record.extra == {"owner": "the billing team"}
    assert record.entries == [
        Entry(
            file="src/a.py",
            start=10,
            end=12,
            disposition=dispositions.REGENERABLE,
            basis="the loop at src/a.py:13 says it",
            extra={"ticket": "7"},
        )
    ]


@pytest.mark.parametrize(
    "data",
    [
        codecs.BOM_UTF8 + TYPED.encode(),
        TYPED.encode("utf-16"),
        TYPED.encode("utf-16-be"),
        TYPED.replace("\n", "\r\n").encode(),
        TYPED.replace("\n", "\r").encode(),
        TYPED.replace("\n", " \n\n\t").encode(),
        TYPED.rstrip().encode(),
        TYPED.replace("file: src/a.py", "File : .\\src\\a.py").encode(),
    ],
)
def test_it_is_the_same_however_it_was_saved(data):
    assert records.parse(data) == records.parse(TYPED.encode())


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("3f2a9c1e", "HEAD", "'HEAD' is no commit id"),
        ("pass_kind: comment\n", "", "`pass_kind` is missing"),
        ("self-report", "trust", "Choose from self-report, graph, git"),
        ("owner", "narrowing_reason", "Start it with `bound-driven split`"),
        ("owner: the billing team", "format: 2", "Upgrade"),
        ("ticket", "basis", "`basis` is given twice, first on line 12"),
        ("10-12", "12-10", "'12-10' is no range"),
        ("10-12", "0", "'0' is no range"),
        ("file: src", "file: ../src", "no path inside the repository"),
        ("file: src", "file: /src", "no path inside the repository"),
        ("→", "->", "Did you mean `regenerable → delete`?"),
        ("Regenerable → DELETE", "keep", "Did you mean `still true`?"),
        ("Regenerable → DELETE", "", "src/a.py:10-12 is pending"),
        ("basis:", "reason:", "src/a.py:10-12 has no basis"),
    ],
)
def test_each_fault_is_named(old, new, said):
    (cause,) = causes(TYPED.replace(old, new))
    assert said in cause


def test_every_fault_is_listed():
    assert len(causes(TYPED.replace("10-12", "x").replace("→", "").replace("floor:", "f:"))) == 3


def test_a_pending_entry_parses_but_a_fault_raises():
    assert records.parse(TYPED.replace("Regenerable → DELETE", "").encode()).pending
    with pytest.raises(CommentreeError, match=r"r\.txt:10: `lines`"):
        records.parse(TYPED.replace("10-12", "ten").encode(), "r.txt")


def test_a_command_may_use_short_names_and_a_plain_arrow():
    assert dispositions.typed("ADR") is dispositions.typed("historical decision->adr")
    with pytest.raises(CommentreeError, match="Did you mean obsolete"):
        dispositions.typed("obsolet")


names = st.text(st.characters(exclude_characters="/\0", exclude_categories=["Cs"]), min_size=1)
paths = (names | st.sampled_from(["a:1-2", '"q"', "a\\b", "caf\udce9"])).filter(
    lambda path: path not in (".", "..")
)
texts = st.text() | st.sampled_from(["x\n@@unit\nfile: y", "x\n@@end", "x\rtitle: y"])


@given(st.lists(st.tuples(paths, texts, st.sampled_from(dispositions.ALL)), min_size=1))
def test_what_is_written_is_read_back_from_either_channel(rows):
    record = records.parse(TYPED.encode())
    record.scope = tuple({ScopeItem(p, (1, 2) if t else None): 0 for p, t, _ in rows})
    record.entries = [Entry(file=p, start=1, end=2, disposition=d, basis=t) for p, t, d in rows]
    message = f"consolidation: x\n\n{storage.message_body(record, None).decode()}\nTrailer: y\n"
    written = records.render(record)
    for entry in record.entries:
        entry.basis = records.one_line(entry.basis)
    assert records.parse(written) == records.parse(*storage.all_in_message(message)) == record


@given(st.binary() | st.lists(st.sampled_from(TYPED.split()) | texts).map(" ".join).map(str.encode))
def test_any_text_gives_a_record_and_faults(data):
    record, faults = records.inspect(data)
    assert isinstance(record, Record)
    assert faults


@given(st.integers(0, len(TYPED)), texts)
def test_any_damage_gives_a_fault_or_a_record_that_can_be_written(position, text):
    record, faults = records.inspect((TYPED[:position] + text + TYPED[position:]).encode())
    assert faults or records.parse(records.render(record)).scope == record.scope
