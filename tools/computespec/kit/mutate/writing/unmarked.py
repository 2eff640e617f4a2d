"""Knows the files that release 0.1.0 wrote into a folder, which kept no ledger of them.

Only their names and spelling tell them from the author's. So one is replaced only once it has gone
wrong, and its document is kept.
"""

import os
import re
from functools import cached_property
from pathlib import Path

from computespec.kit.base.files import json_bytes
from computespec.kit.conform.corpus.verdicts import SchemaTest

BACKUP = "replaced.txt"
_OF_INVALID = (
    "wrong-type|not-an-integer|not-in-enum|not-the-const|below-minimum|above-maximum|missing"
    "|not-(above|below)-exclusive-(min|max)imum|not-a-multiple|too-(short|long)|breaks-pattern"
    "|bad-(prefix|suffix|property-name)|wrong-format|too-(few|many)-(matching-)?(items|properties)"
    "|(unexpected|repeated|no-matching)-item|unknown-property|not-allowed|fits-several-branches"
    "|(without|has)-.+|any-of"
)
_OF_VALID = "(at|within)-(min|max|exclusive)[a-z-]+|as-(object|array)|is-.+"
_NAME = re.compile(
    rf"(invalid/.+-({_OF_INVALID})|valid/(on-many-limits|.+-({_OF_VALID})))(-[0-9]+)?\.json"
)
# Nearly every folder that it wrote has one of these.
_SIGNATURE = re.compile(r"(on-many-limits|.+-wrong-type)(-[0-9]+)?\.json")


class UnmarkedFiles:
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def is_rotten(self, test: SchemaTest) -> bool:
        """Whether a test is one of them, and has a wrong verdict or several faults."""
        review, case = test.review, test.case
        if test.listed or not (review.problem or review.doubt) or len(review.documents) != 1:
            return False
        name = os.path.relpath(os.path.realpath(case.subject), os.path.realpath(self._folder))
        is_spelt_so = case.data == json_bytes(review.documents[0])
        return bool(_NAME.fullmatch(name)) and is_spelt_so and self._was_written_to

    def backup(self, tests: list[SchemaTest]) -> dict[str, bytes]:
        """The file that keeps what these tests held, after what it keeps already."""
        if not tests:
            return {}
        path = self._folder / BACKUP
        kept = [path.read_bytes()] if path.is_file() else []
        kept += [b"# %s\n%s" % (os.fsencode(each.case.subject), each.case.read()) for each in tests]
        return {BACKUP: b"".join(kept)}

    @cached_property
    def _was_written_to(self) -> bool:
        paths = self._folder.glob("*valid/*.json")
        return any(_SIGNATURE.fullmatch(path.name) for path in paths)
