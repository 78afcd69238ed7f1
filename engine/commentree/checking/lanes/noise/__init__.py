"""Telling narration from comments that say something, for `noise` and `restates-code`.

Start with `units`, which finds the noise in a unit. `phrase` reads a line's words, and `restating`,
`banners` and `edits` each judge one kind of noise. `steps` keeps a numbered series whole.
"""
