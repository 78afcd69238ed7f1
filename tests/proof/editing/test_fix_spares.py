"""`--fix` takes only what is its user's to lose, and says what it took."""

import subprocess
from collections import Counter

import pytest

from commentree.proof.editing.editor import Editor
from commentree.service.check import check
from commentree.service.editing import buffers
from commentree.service.editing.fixing import fix_audit, fix_check
from commentree.service.scanning import ScanRequest
from tests.support import COMMAND

SAVE = "def f(user):\n    # Save the user\n    user.save()\n"
SAVED = "def f(user):\n    user.save()\n"
DEAD = "def total(items):\n    # items = sorted(items)\n    return sum(items)\n"
STEPS = """\
def run(job):
    # Step 1: Validate the job
    validate(job)

    # Step 2: Send the job
    send(job)
"""


def fixed(repo, **options):
    return [comment.path for comment in fix_check(folder=str(repo.path), **options).fix.removed]


def fixed_by_audit(repo, *lanes):
    done = fix_audit(ScanRequest(folder=str(repo.path)), lanes)
    return [comment.path for comment in done.fix.removed]


def test_each_removed_comment_is_printed(repo):
    said = repo.write({"a.py": SAVE}).run("check", "--fix").stderr
    assert "removed: a.py:2 # Save the user\n" in said
    repo.commit({"b.py": DEAD.replace("    return", "    # items = list(items)\n    return")})
    said = repo.run("audit", "--fix").stderr
    assert "removed: b.py:2 # items = sorted(items)\n    # items = list(items)\n" in said


def test_a_placeholder_stays_and_is_an_error_where_code_went(repo):
    whole = (
        "def charge(order):\n    validate(order)\n    check_fraud(order)\n    return pay(order)\n"
    )
    holder = "    # ... existing code ...\n"
    repo.commit({"cut.py": whole, "kept.py": whole})
    cut = f"def charge(order):\n{holder}    return pay(order, retry=True)\n"
    repo.write({"cut.py": cut, "kept.py": whole.replace("    validate", f"{holder}    validate")})
    report = repo.json("check", "--fix", status=1)
    assert [(f["level"], f["fixable"]) for f in report["findings"]] == [
        ("error", False),
        ("warning", False),
    ]
    assert repo.read("cut.py") == cut


def test_commented_out_code_goes_only_once_the_base_has_it(repo):
    repo.commit({"old.py": DEAD, ".gitignore": "ignored.py\n"})
    repo.git("switch", "--quiet", "--create", "topic")
    repo.commit({"branch.py": DEAD.replace("sorted", "list")})
    repo.write({"new.py": DEAD.replace("sorted", "set"), "ignored.py": DEAD})
    report = fix_check(folder=str(repo.path))
    assert ([f.fixable for f in report.findings], report.fix.removed) == ([False, False], [])
    assert fix_audit(ScanRequest(["ignored.py"], str(repo.path))).fix.removed == []
    assert fixed_by_audit(repo) == ["old.py"]


def test_a_suppressed_comment_stays_in_any_wording_and_so_does_a_lane_that_is_off(repo):
    repo.write({"a.py": SAVE}).run("suppress", "a.py:2", "--reason=Wanted")
    for wording in ("Save the user", "Save the user.", "Now saving the user"):
        repo.write({"a.py": SAVE.replace("Save the user", wording)})
        assert fixed(repo) == fixed_by_audit(repo, "noise") == []
    off = dict.fromkeys(("noise", "restates-code", "commented-out-code"), "off")
    repo.commit({".consolidation.json": {"lanes": off}, "b.py": SAVE + DEAD})
    assert fixed_by_audit(repo) == fixed_by_audit(repo, "all") == []


def test_only_the_branch_s_own_commits_are_fixed_unless_the_base_is_named(repo, monkeypatch):
    def noisy(name):
        return {f"{name}.py": SAVE.replace("user", name)}

    repo.commit()
    repo.git("switch", "--quiet", "--create", "develop")
    repo.commit(noisy("theirs"))
    repo.git("switch", "--quiet", "--create", "mine", "--track", "develop")
    repo.git("update-ref", "refs/remotes/origin/mine", repo.commit(noisy("pushed")))
    repo.write(noisy("unsaved"))
    assert fixed(repo, dry_run=True) == ["pushed.py", "unsaved.py"]
    assert len(fixed(repo, dry_run=True, since="main")) == 3
    with monkeypatch.context() as patched:
        patched.setenv("GIT_AUTHOR_NAME", "Colleague")
        repo.git("update-ref", "refs/remotes/origin/mine", repo.commit())
    repo.write(noisy("later"))
    assert fixed(repo) == ["later.py"]


def test_a_set_stays_whole_if_one_member_is_old_suppressed_or_guarded(repo):
    repo.commit({"old.py": STEPS.partition("\n\n")[0] + "\n"})
    names = {"old.py": "job", "free.py": "task", "accepted.py": "order", "quoted.py": "mail"}
    repo.write({name: STEPS.replace("job", word) for name, word in names.items()})
    repo.write({"tool.py": 'head = source.split("# Step 2: Send the mail")\n'})
    repo.run("suppress", "accepted.py:2", "--reason=Wanted")
    offered = [f.sites[0].path for f in check(folder=str(repo.path)).findings if f.fixable]
    assert offered == fixed(repo) == ["free.py", "free.py"]


def test_a_banner_that_follows_its_file_s_habit_is_no_finding(repo):
    def section(title):
        return f"# ===== {title} =====\n\n\ndef {title.lower()}():\n    pass\n\n\n"

    repo.commit({"habit.py": section("Helpers"), "plain.py": "x = 1\n"})
    repo.write({"habit.py": section("Helpers") + section("Routes"), "plain.py": section("Models")})
    assert [f.sites[0].path for f in check(folder=str(repo.path)).findings] == ["plain.py"]


def test_behind_a_filter_old_comments_stay_and_staged_ones_are_read(repo):
    repo.git("config", "filter.z.clean", "gzip -n")
    repo.git("config", "filter.z.smudge", "gunzip")
    repo.commit({".gitattributes": "*.py filter=z\n", "a.py": SAVE})
    assert fixed(repo.write({"a.py": SAVE + "y = 2\n"})) == []
    repo.write({"a.py": SAVE + SAVE.replace("user", "order")}).git("add", "a.py")
    assert fixed(repo, staged=True) == ["a.py"]
    assert repo.read("a.py") == SAVE + SAVED.replace("user", "order")
    assert repo.git("diff") == ""


@pytest.mark.parametrize("flags", [[], ["--no-cache"]])
def test_each_version_is_analysed_once_and_git_is_started_seldom(
    repo, tmp_path, monkeypatch, flags
):
    repo.commit({"a.py": "x = 1\n"})
    repo.write({"a.py": SAVE})
    log = tmp_path / "log"
    (tmp_path / "sitecustomize.py").write_text(
        "import sys\n"
        "def note(line):\n"
        f"    with open({str(log)!r}, 'a') as file: print(line, file=file)\n"
        "def trace(frame, event, argument):\n"
        "    is_called = event == 'call' and frame.f_code.co_name == 'examine'\n"
        "    if is_called and 'data' in frame.f_locals:\n"
        "        note(frame.f_locals['data'])\n"
        "sys.setprofile(trace)\n"
        "sys.addaudithook(lambda event, _: event == 'subprocess.Popen' and note('git'))\n"
    )
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=":")
    subprocess.run([*COMMAND, "check", "--fix", *flags], cwd=repo.path, check=True)
    counts = Counter(log.read_text().splitlines())
    assert 0 < counts.pop("git") <= 10
    assert counts == {repr(text.encode()): 1 for text in ("x = 1\n", SAVE, SAVED)}


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_an_editor_s_many_removals_share_proofs_and_each_takes_only_its_own(
    repo, monkeypatch, newline
):
    forms = (
        "def f{0}(user):\n    # Save the user\n    user.save()\n\n",
        "def f{0}(user):\n    user.save()  # Save the user\n\n",
        "def f{0}(user):\n    go()\n\n    # Save the user\n\n    user.save()\n\n",
    )
    data = "".join(forms[n % 3].format(n) for n in range(30)).replace("\n", newline).encode()
    repo.commit({"a.py": ""})
    findings = check(["a.py"], str(repo.path), buffers={"a.py": data}).findings
    proofs, remove = [], Editor.remove
    monkeypatch.setattr(Editor, "remove", lambda *a, **k: proofs.append(1) or remove(*a, **k))
    together = buffers.remove_each("a.py", data, findings, str(repo.path))
    assert len(proofs) == 8 and len(together) == len(findings) >= 20
    for some in (findings[:8], findings[-8:]):
        assert buffers.remove_each("a.py", data, some, str(repo.path)).items() <= together.items()


def test_an_editor_s_fix_all_keeps_a_set_whole(repo):
    repo.commit({"a.py": ""})
    data = b"def f(db):\n    # 1. Open the db\n    db.open()\n    # 2. Lock the db\n    db.lock()\n"
    findings = check(["a.py"], str(repo.path), buffers={"a.py": data}).findings
    assert len(buffers.fix("a.py", data, findings, str(repo.path))) == 2
    assert buffers.fix("a.py", data, findings[:1], str(repo.path)) == []


def test_a_suppressed_comment_stays_in_a_file_that_was_renamed_before_its_first_commit(repo):
    noisy = "def f(user):\n    # Save the user\n    user.save()\n"
    repo.commit({"README": ""})
    repo.write({"a.py": noisy})
    repo.run("suppress", repo.json("check")["findings"][0]["id"], "--reason", "wanted")
    (repo.path / "a.py").rename(repo.path / "b.py")
    repo.run("check", "--fix")
    assert repo.read("b.py") == noisy


def test_an_excluded_file_is_not_fixed_although_it_is_named(repo):
    noisy = "def f(user):\n    # Save the user\n    user.save()\n"
    repo.commit({".consolidation.json": {"exclude": ["lib/"]}, "lib/a.py": noisy, "b.py": noisy})
    repo.run("audit", "a.py", "../b.py", "--fix", cwd="lib", status=1)
    assert repo.read("lib/a.py") == noisy != repo.read("b.py")


def test_a_member_that_two_lanes_offer_counts_once_for_its_set(repo):
    rule = "[lanes.no-steps]\nmessage = 'No steps.'\nmatch = 'Step'\nfix = 'remove'\n"
    repo.commit({"commentree.toml": rule})
    repo.write({"held.py": STEPS, "free.py": STEPS.replace("job", "task")})
    repo.run("suppress", "held.py:5", "--reason=Wanted")
    assert fixed(repo) == ["free.py", "free.py"]
    assert repo.read("held.py") == STEPS
