"""Fuzz each target in a process of its own. Inputs and faults stay in .fuzz/TARGET."""

import argparse
import subprocess
import sys
from pathlib import Path

_FOLDER = Path(".fuzz")
_LONGEST_INPUT, _SECONDS_FOR_AN_INPUT = 2048, 10


def _fuzz(name: str, seconds: int, memory: int) -> None:
    """Never returns: libFuzzer ends the process."""
    import atheris

    with atheris.instrument_imports(include=["commentree"]):
        from fuzz.targets import TARGETS

    target, folder = TARGETS[name], _FOLDER / name
    (folder / "inputs").mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(target.seeds):
        (folder / "inputs" / f"seed-{number}").write_bytes(seed)
    words = ("".join(f"\\x{byte:02x}" for byte in w.encode()) for w in target.words.split())
    (folder / "words").write_text("".join(f'"{word}"\n' for word in words))
    options = [
        *(f"-max_total_time={seconds}", f"-timeout={_SECONDS_FOR_AN_INPUT}"),
        *(f"-rss_limit_mb={memory}", f"-max_len={_LONGEST_INPUT}", "-verbosity=0"),
        *(f"-dict={folder / 'words'}", f"-artifact_prefix={folder}/", "-print_final_stats=1"),
    ]
    atheris.Setup([sys.argv[0], *options, str(folder / "inputs")], target.check)
    atheris.Fuzz()


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m fuzz", description=__doc__)
    parser.add_argument("targets", nargs="*", metavar="TARGET", help="default: all")
    parser.add_argument("--seconds", type=int, default=60, help="for each target (default: 60)")
    parser.add_argument("--memory", type=int, default=1024, help="in MiB (default: 1024)")
    parser.add_argument("--child", help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if min(arguments.seconds, arguments.memory) < 1:
        parser.error("--seconds and --memory start at 1")
    if arguments.child:
        _fuzz(arguments.child, arguments.seconds, arguments.memory)
    from fuzz.targets import TARGETS

    if not set(arguments.targets) <= TARGETS.keys():
        parser.error(f"choose from {', '.join(TARGETS)}")
    command = [sys.executable, "-m", "fuzz", *sys.argv[1:], "--child"]
    failed = [n for n in arguments.targets or TARGETS if subprocess.call([*command, n])]
    print(f"Failed: {', '.join(failed)}. Inputs are in {_FOLDER}." if failed else "No fault.")
    return bool(failed)


if __name__ == "__main__":
    sys.exit(main())
