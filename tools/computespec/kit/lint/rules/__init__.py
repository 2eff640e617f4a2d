"""Each module looks for one family of flaws, and yields a `Detection` for each cause."""
