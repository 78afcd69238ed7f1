"""What a change to the comments themselves can break, even where the code is the same.

`protected` keeps what tools read, and `read_parts` frees the prose around that, such as a
directive's reason (`reasons`). `new_comments` has what a compiler refuses in a comment, and
`guarded_changes` what a program may have read.
"""
