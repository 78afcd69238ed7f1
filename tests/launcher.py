"""Runs the command as a real process, forked from one that has already imported commentree.

Imports are most of a short command's time, and the tests run thousands of commands.
"""

import atexit
import gc
import json
import os
import pkgutil
import signal
import subprocess
import sys
import tempfile
import threading
from functools import cache
from importlib import import_module
from pathlib import Path

may_fork = sys.platform == "linux"

_SECONDS = 120
_READ_AT_START = ("PYTHON", "LANG", "LC_")
"""The variables that Python reads as it starts, by their prefixes."""
_NOT_PRELOADED = ("commentree_cli.servers", "commentree.workers.cluster")
_SAMPLES = {
    "python": b"def f(job):  # a\n    # Save the job\n    job.save()\n    # x = f(1)\n    go()\n",
    "javascript": b"// a\nf()\n",
    "go": b"// a\n",
    "c": b"// a\n",
}


def run(command, cwd, input=None, **options):
    """As `subprocess.run` with its output captured as text. Any further option rules out a fork."""
    if options or not may_fork or threading.current_thread() is not threading.main_thread():
        return subprocess.run(
            command, cwd=cwd, input=input, capture_output=True, encoding="utf-8", timeout=_SECONDS,
            **options,
        )  # fmt: skip
    settings = frozenset(item for item in os.environ.items() if item[0].startswith(_READ_AT_START))
    server = _server(settings)
    with tempfile.TemporaryDirectory() as folder:
        streams = [Path(folder, name) for name in ("stdin", "stdout", "stderr")]
        streams[0].write_text(input or "", "utf-8")
        request = [command[3:], str(cwd), dict(os.environ), list(map(str, streams))]
        print(json.dumps(request), file=server.stdin, flush=True)
        status = int(server.stdout.readline())
        output = [stream.read_text("utf-8") for stream in streams[1:]]
    return subprocess.CompletedProcess(command, status, *output)


@cache
def _server(settings):
    """One server for each set of the variables that Python reads as it starts."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    server = subprocess.Popen([sys.executable, "-P", __file__], text=True, **pipes)
    atexit.register(server.communicate)
    return server


def preload():
    """Import commentree and compile the usual languages, so that no fork has to."""
    from commentree import regexes
    from commentree.syntax.analysis import analyse
    from commentree.syntax.languages import catalog

    for package in map(import_module, ("commentree", "commentree_cli")):
        for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            if not module.name.startswith(_NOT_PRELOADED):
                import_module(module.name)
    for name, sample in _SAMPLES.items():
        for detail in ("comments", "everything"):
            analyse(sample, catalog.load(name), detail=detail)
        _judge(name, sample)
    for each in gc.get_objects():
        if isinstance(each, regexes._LazyPattern):
            regexes.compiled(each.pattern, each._flags)
    gc.freeze()


def _judge(language, sample):
    """Run the guard and the lanes once, for what they load and compile on first use."""
    from commentree.checking import examining, lanes
    from commentree.corpus.examine import examine
    from commentree.corpus.options import Options
    from commentree.corpus.summary import Question
    from commentree.proof.guard.file import verdicts
    from commentree.unit.rules import BUILT_IN

    verdicts("a", sample, language, BUILT_IN["exact"], (), [0])
    probe = examining.for_lanes(lanes.built_in().values(), Options(), is_compared=True)
    examine(sample, language, "", True, Question(BUILT_IN["exact"], probe=probe))


def _serve():
    """Fork for each request. This returns only in a child, which is then ready to run."""
    with open(os.dup(0)) as requests:
        while (line := requests.readline()) and (child := os.fork()):
            os.write(1, b"%d\n" % os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]))
    if not line:
        os._exit(0)
    sys.argv[1:], cwd, environment, streams = json.loads(line)
    os.chdir(cwd)
    os.environ.clear()
    os.environ.update(environment)
    for descriptor, path in enumerate(streams):
        with open(path, "wb" if descriptor else "rb") as stream:
            os.dup2(stream.fileno(), descriptor)
    signal.alarm(_SECONDS)


if __name__ == "__main__":
    from commentree_cli.__main__ import start

    preload()
    _serve()
    start()
