"""Holds a family's prose to its schema, both ways. `comparing.py` is the place to start."""
