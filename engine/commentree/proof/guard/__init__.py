"""The guard: whether a program may read a comment that no list protects, and why.

`guards` answers for files in their project, and `guard_file` for one analysed buffer.
Start reading at `file.py`, and then the rules in `data/`.
"""

from commentree.proof.guard.file import guard_file
from commentree.proof.guard.model import Guard
from commentree.proof.guard.run import guards

__all__ = ["Guard", "guard_file", "guards"]
