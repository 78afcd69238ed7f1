"""Edits comments with the proof and without a record.

`named` removes or rewords the comments that a user names, `fixing` those that findings offer, and
`stripping` all ordinary ones. `buffers` edits an unsaved text. `results` has what they return.
`targets` finds a named comment, and `stale` knows the names that an edit has outdated.
"""
