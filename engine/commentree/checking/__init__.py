"""Finds what is wrong with comments, for `check` and `audit`.

Start at `lane`, which says what a lane declares, and `driver`, which runs the lanes.
"""
