"""Mutation testing: which single edits to a schema would no test notice?

`outcomes` puts each of the `edits` to a suite from `suites`, and asks `witnesses` about those that
it misses. `family_run` and `schema_run` gather the `report`, and `writing` adds the missing tests.
"""
