"""Edits comments in the working tree or in a buffer, with the proof and without a record.

Start at `editor`, which plans the edits in memory. `writing` puts them on disk, all or nothing, and
`patches` shows them as a diff.
"""
