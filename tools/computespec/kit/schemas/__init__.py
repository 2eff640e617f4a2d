"""JSON Schema itself: drafts, `$ref`, subschemas, the two engines and the solver.

`loading` reads anybody's schema and restates it in one normal form, which is all that the rest of
the kit has to understand: 2020-12, in one piece, each `$ref` being `#` or `#/$defs/NAME`.
"""
