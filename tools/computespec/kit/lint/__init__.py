"""Finds what is wrong with a schema itself. `run` is the way in.

`prover` puts questions about the schema to the solver, and each module of `rules` asks some.
"""
