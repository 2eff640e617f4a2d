"""Upkeep of a specification repository: its prose, its generated files and its ledger."""
