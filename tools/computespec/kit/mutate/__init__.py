"""Mutation testing of the corpus: which single edits to a family would no case notice?"""
