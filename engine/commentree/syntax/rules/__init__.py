"""Applies the rules by which a comment is protected or guarded, since a program reads it.

`languages.language.CommentRule` is their schema. Start with `matching.hits`.
"""
