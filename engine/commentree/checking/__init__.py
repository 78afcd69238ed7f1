"""Finds the comments that are worth a look, and keeps the findings that people have accepted.

Start at `run`. Each module of `lanes` makes one kind of finding, through the interface in
`harness`. The other packages hold what lanes need to read comments and code.
"""
