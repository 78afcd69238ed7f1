"""Lanes that are data: those that a config declares, and the built-in ones written the same way.

`building` makes a `Lane` of a declaration. In a worker, `units` and `nodes` take its notes, and
`detector` makes findings of them. `examples` runs a lane on its own examples.
"""
