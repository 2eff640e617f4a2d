"""Mutates the families' Python with mutmut, and tests each mutant by the corpus alone."""
