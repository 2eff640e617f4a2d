"""Mutates the families' Python with mutmut's operators, and tests each mutant by the corpus alone."""
