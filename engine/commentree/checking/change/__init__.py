"""The check of one change: which findings are its doing. Start at `run`.

`base` says where the change began, `files` gives both versions of its files, and `comparison`
pairs their comments.
"""
