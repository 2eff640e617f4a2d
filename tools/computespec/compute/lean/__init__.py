"""Lean packages: the credit that their compute sites have earned, and sealing receipts."""
