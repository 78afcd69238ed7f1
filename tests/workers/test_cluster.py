"""A real Dask scheduler and real workers on loopback give what the local pool gives."""

import shutil
import signal
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

import commentree
from benchmarks.loopback import Loopback
from tests.support import COMMAND, ROOT, Project
from tests.workers.test_workers import STRESS

pytest.importorskip("distributed")

SCAN = ("scan", "one", "two", "--format", "jsonl", "--no-cache")


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with Loopback(tmp_path_factory.mktemp("dask"), {"PYTHONPATH": str(ROOT / "engine")}) as started:
        started.add_workers(2)
        yield started


@pytest.fixture
def batch(tmp_path):
    for name in ("one", "two"):
        files = {f"{n}.py": f"x = '{name} é'  # {n}\n" * 50 for n in range(100)}
        Project(tmp_path / name).write(files | {"same.go": "package a // shared\n"})
    return Project(tmp_path)


def test_output_is_the_local_output_even_with_a_crash(cluster, batch):
    batch.write({"one/50.yaml": STRESS["deep.yaml"]})
    local, remote = batch.run(*SCAN), batch.run(*SCAN, "--scheduler", cluster.address)
    assert (remote.stdout, remote.stderr) == (local.stdout, local.stderr)
    assert "skipped: one/50.yaml: it crashed its parser" in remote.stderr
    assert remote.stdout.count("\n") == 10_002


def test_the_api_takes_a_scheduler(cluster, batch):
    before = cluster.tasks_done()
    counted = commentree.count(batch.path, scheduler=cluster.address, cache=False)
    assert counted == commentree.count(batch.path)
    assert cluster.tasks_done() > before + len(cluster.workers)


def test_a_history_by_owner_is_the_local_one(cluster, repo):
    for text in ("def f(): pass\n", 'def f():\n    """Doc."""\n'):
        repo.git("tag", f"v{len(text)}", repo.commit({"a.py": text, "CODEOWNERS": "* @a"}))
    options = {"by": "owner", "documented": True, "history": 2, "every": "tag", "against": "HEAD~"}
    counted = commentree.count(repo.path, scheduler=cluster.address, cache=False, **options)
    assert counted == commentree.count(repo.path, jobs=1, **options)
    assert [point.total.documented for point in counted.history] == [0, 1]


def test_a_worker_killed_in_mid_run_costs_only_time(cluster, batch):
    batch.write({f"two/more/{n}.py": f"x = {n}  # more\n" for n in range(7000)})
    command = [*COMMAND, *SCAN, "--scheduler", cluster.address, "--jobs", "4"]
    address, victim = cluster.workers.popitem()
    with (
        subprocess.Popen(command, cwd=batch.path, stdout=subprocess.PIPE) as run,
        ThreadPoolExecutor() as reader,
    ):
        # Unread output holds the scan back, with more files to come than it keeps in hand.
        first = run.stdout.readline()
        victim.send_signal(signal.SIGSTOP)
        rest = reader.submit(run.stdout.read)
        try:
            cluster.await_(lambda: address in cluster.busy_workers())
        finally:
            cluster.stop(victim)
        output = first + rest.result(timeout=100)
    assert (run.returncode, output.decode()) == (0, batch.run(*SCAN).stdout)


def test_a_worker_with_other_grammars_is_refused_early_or_late(cluster, batch, tmp_path_factory):
    from commentree.workers.cluster import Cluster
    from commentree.workers.worker import Task

    other = tmp_path_factory.mktemp("other")
    for name in ("engine", "grammars", "queries"):
        shutil.copytree(ROOT / name, other / name)
    with open(other / "grammars/go.toml", "a") as grammar:
        grammar.write("\n")
    with Cluster(cluster.address) as pool:
        (late,) = cluster.add_workers(1, {"PYTHONPATH": str(other / "engine")})
        with pytest.raises(commentree.CommentreeError, match=f"grammars differ: {late}"):
            pool.map([Task(time.sleep, (0.02,), 5)] * 40)
    done = batch.run(*SCAN, "--scheduler", cluster.address, status=1)
    cluster.stop(cluster.workers.pop(late))
    assert (done.stdout, f"grammars differ: {late}" in done.stderr) == ("", True)


def test_no_worker_and_then_no_scheduler_are_errors(tmp_path):
    from dask import config

    from commentree.workers.cluster import Cluster
    from commentree.workers.worker import Task

    with Loopback(tmp_path, {"PYTHONPATH": str(ROOT / "engine")}) as own:
        brief = config.set({"distributed.comm.timeouts.connect": "1s"})
        with brief, pytest.raises(commentree.CommentreeError, match="has no worker"):
            Cluster(own.address)
        own.add_workers(1)
        with Cluster(own.address) as pool:
            future = pool.submit([Task(time.sleep, (1,), 5)])
            own.stop(own.scheduler)
            with pytest.raises(commentree.CommentreeError, match="lost the Dask scheduler"):
                future.result(60)


def test_a_scheduler_killed_in_mid_run_is_one_clear_error(batch, tmp_path_factory):
    batch.write({f"two/more/{n}.py": f"x = {n}  # more\n" for n in range(1500)})
    with Loopback(tmp_path_factory.mktemp("doomed"), {"PYTHONPATH": str(ROOT / "engine")}) as own:
        own.add_workers(1)
        command = [*COMMAND, *SCAN, "--scheduler", own.address]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        with subprocess.Popen(command, cwd=batch.path, text=True, **pipes) as run:
            run.stdout.readline()
            own.stop(own.scheduler)
            errors = run.communicate(timeout=100)[1]
    assert run.returncode == 1
    assert f"lost the Dask scheduler at {own.address}" in errors
    assert "Traceback" not in errors


def test_an_unreachable_scheduler_is_an_error(folder, monkeypatch):
    monkeypatch.setenv("DASK_DISTRIBUTED__COMM__TIMEOUTS__CONNECT", "0.2s")
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{deaf.getsockname()[1]}"
        done = folder.run("count", "--scheduler", address, status=1)
    assert f"cannot reach a Dask scheduler at {address}" in done.stderr


def test_an_empty_address_is_no_local_run(folder):
    with pytest.raises(commentree.CommentreeError, match="address is empty"):
        commentree.count(folder.path, scheduler="")


def test_a_missing_extra_is_named(folder, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(commentree.CommentreeError, match=r"pip install '\.\[dask\]'"):
        commentree.count(folder.path, scheduler="unused")
