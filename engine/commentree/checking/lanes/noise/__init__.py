"""Telling narration from comments that say something, for `noise` and `restates-code`.

Start with `marks`. `judging` finds the noise in one unit, through a module for each kind of noise,
and `sets` finds the comments that must go or stay together.
"""
