"""What one file offers to other code, and how much of that is documented.

Start with `reading`. `corpus.coverage` then settles what only other files can tell.
"""
