"""Turns the installed corpus into one pytest test for each case.

from computespec.testing import corpus_test

def validate(family, document, root):
    return [{"code": "ERR_INVALID_YAML", "path": "", "phase": "parser"}]

test_conformance = corpus_test(validate, families=["blueprint"], profile="structural")
"""

from computespec.kit.conform.pytest_corpus import Validate, corpus_test

__all__ = ["Validate", "corpus_test"]
