"""Testing with a schema or a corpus: `corpus_test` for pytest, and `mutate`.

from computespec.testing import corpus_test, mutate

test_examples = corpus_test(schema="s.json", valid="good", invalid="bad")

def test_the_examples_guard_the_schema():
    assert mutate("s.json", valid="good", invalid="bad")["score"] >= 90
"""

from computespec.kit.conform.pytest_corpus import Validate, corpus_test
from computespec.kit.mutate.report import MutationReport
from computespec.kit.mutate.schema_run import mutate

__all__ = ["MutationReport", "Validate", "corpus_test", "mutate"]
