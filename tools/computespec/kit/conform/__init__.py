"""Runs a corpus on a validator, and reports what that validator may claim."""
