"""Evidence about comments: where to look, and why.

Start at `run`. Each module of `lanes` finds one thing, on the interface in `harness`, with help
from `snippets`, `references` and `words`.
"""
