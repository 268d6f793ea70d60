"""From rules to the few `primitives` that the search knows.

`by_kind` has a function for each kind of rule, which states the rule to a `Model`.
`derived` adds statements that follow from the others, which shorten a long search.
"""
