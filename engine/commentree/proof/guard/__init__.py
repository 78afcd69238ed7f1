"""The guard: whether a program may read a comment that no list protects, and why.

`guards` answers for files in their project.
Start reading at `file.py`, and then the rules in `data/`.
"""

from commentree.proof.guard.model import Guard
from commentree.proof.guard.run import guards

__all__ = ["Guard", "guards"]
