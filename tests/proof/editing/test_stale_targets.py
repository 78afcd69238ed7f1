import pytest

import commentree
from commentree.errors import CommentreeError
from commentree.service import check
from commentree.service.editing import named

TWINS = "def f(a):\n" + "".join(f"    # retry once here\n    a.{name}()\n" for name in "xyz")
NOISY = "def f(user):\n    # Save the user\n    user.save()\n"


@pytest.mark.parametrize("place", ["repo", "folder"])
def test_an_id_that_passed_to_a_twin_is_refused(place, request):
    project = request.getfixturevalue(place).write({"a.py": TWINS})
    where = {"folder": str(project.path)}
    first, second, _ = (unit.id for unit in commentree.scan(project.path))
    named.remove([second], dry_run=True, **where)
    named.remove([second], **where)
    with pytest.raises(CommentreeError, match="stale") as refusal:
        named.remove([second], **where)
    assert "a.py:5" in refusal.value.remedy
    with pytest.raises(CommentreeError, match="stale"):
        named.reword([named.Rewording(second, "New.")], **where)
    assert project.read("a.py") == TWINS.replace("    # retry once here\n    a.y", "    a.y")
    named.remove([first], **where)
    project.write({"a.py": TWINS})
    assert named.remove([second], **where).removed[0].start_line == 4


def test_a_finding_does_not_pass_to_a_twin_in_another_function(repo):
    where = {"folder": str(repo.write({"a.py": NOISY + NOISY.replace("f(", "g(")}).path)}
    first, second = check.check(**where).findings
    named.remove([first.id], **where)
    with pytest.raises(CommentreeError, match="stale"):
        named.remove([first.id], **where)
    assert repo.read("a.py").count("#") == 1
    named.remove([second.id], **where)
    assert "#" not in repo.read("a.py")


def test_in_a_session_a_line_never_means_another_comment(repo):
    repo.write({"a.py": "# One\n\nx = 1\n# Two\ny = 2\n# Three\nz = 3\n"})
    where = {"folder": str(repo.path), "session": named.Session()}
    named.reword([named.Rewording("a.py:6", "Third")], **where)
    named.reword([named.Rewording("a.py:6", "Last")], **where)
    named.remove(["a.py:1"], **where)
    where["session"].forget([str(repo.path / "b.py")])
    with pytest.raises(CommentreeError, match="stale") as refusal:
        named.remove(["a.py:4"], **where)
    assert "# Two" in refusal.value.remedy and "# Last" in refusal.value.remedy
    named.reword([named.Rewording("a.py:2", "Second")], **where)
    where["session"].forget([str(repo.path)])
    named.remove(["a.py:4"], **where)
    assert repo.read("a.py") == "x = 1\n# Second\ny = 2\nz = 3\n"
