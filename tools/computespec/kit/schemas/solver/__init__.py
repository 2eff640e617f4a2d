"""Builds small documents that one JSON Schema accepts and another rejects. `pair` is the way in.

A schema becomes a formula (`translation`, `terms`). `branching` picks among its alternatives and
has a value built for what is left (`builders`, `patterns`). `search` remembers the answers.
"""
