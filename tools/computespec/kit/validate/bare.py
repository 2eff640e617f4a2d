"""Checks files against bare schemas, in whichever syntax each file is written."""

from computespec.kit.base.trees import DISK, Unreadable
from computespec.kit.engine.bare import BareFamily
from computespec.kit.engine.parsing import read_document, require_judgeable
from computespec.kit.engine.pipeline import examine
from computespec.kit.engine.remarks import is_unremarkable
from computespec.kit.engine.results import Result, Unchecked
from computespec.kit.reading import ANY, Reading
from computespec.kit.reading.by_suffix import Syntax, syntax_of
from computespec.kit.reading.folders import has_known_suffix
from computespec.kit.reading.quick import is_plain_json, plain_json
from computespec.kit.validate.checker import Checker

# These keep the report of a file of JSON Lines from growing with the file.
MOST_INVALID_RECORDS = 10_000
MOST_REMARKED_RECORDS = 100


class SchemaChecker(Checker):
    """Judges every file by one schema. A subclass picks the schemas of each file."""

    def __init__(self, families: list[BareFamily], syntax: Syntax | None) -> None:
        self._families = families
        self._syntax = syntax

    def wants(self, path: str) -> bool:
        return has_known_suffix(path)

    def judge(self, path: str, is_named: bool) -> list[Result]:
        families = [each for each in self._families if is_named or path not in each.files]
        return self.judge_by(families, path)

    def judge_by(self, families: list[BareFamily], path: str) -> list[Result]:
        syntax = syntax_of(path, self._syntax)
        if syntax == "jsonl" or not families:
            return [_judge_records(family, path) for family in families]
        data = DISK.read(path, ANY.largest + 1)
        if syntax == "json" and _plainly_passes(data, families):
            return [_valid(family, path) for family in families]
        reading = read_document(data, path, syntax)
        return [result_of(family, path, reading) for family in families]


def _plainly_passes(data: bytes, families: list[BareFamily]) -> bool:
    """Whether JSON is so plainly valid that it needs no places, which halves a file's cost."""
    if len(data) > ANY.largest or not is_plain_json(data):
        return False
    try:
        value = plain_json(data)
    except ValueError:
        return False
    return all(is_unremarkable(each)(value) for each in families)


def _valid(family: BareFamily, path: str) -> Result:
    return {
        "file": path,
        "family": family.name,
        "specVersion": family.version,
        "valid": True,
        "phase": None,
        "diagnostics": [],
        "deferred": [],
    }


def result_of(family: BareFamily, path: str, reading: Reading) -> Result:
    return examine(family, DISK, path, reading=reading, for_people=True).result


def _judge_records(family: BareFamily, path: str) -> Result:
    from computespec.kit.reading.records import NO_RECORD, RecordStream

    whole = _valid(family, path)
    invalid = remarked = 0
    with DISK.stream(path) as stream:
        records = RecordStream(stream, path, is_unremarkable(family))
        for number, reading in records:
            part = result_of(family, path, require_judgeable(reading, path, number - 1))
            _add(whole, part, number)
            invalid += not part["valid"]
            remarked += part["valid"]
            if remarked == MOST_REMARKED_RECORDS and part["valid"]:
                records.passes = family.schema.accepts
                _note(whole, number, f"warnings and notes end after {remarked:,} records with one")
            if invalid == MOST_INVALID_RECORDS:
                _note(whole, number, f"any later line, since {invalid:,} records are invalid")
                break
    if not records.count:
        raise Unreadable(path, NO_RECORD)
    whole["records"] = records.count
    return whole


def _add(whole: Result, record: Result, line: int) -> None:
    whole["diagnostics"] += [{**each, "line": line} for each in record["diagnostics"]]
    for each in record.get("unchecked", ()):
        whole.setdefault("unchecked", []).append({**each, "line": line})
    whole["valid"] &= record["valid"]
    whole["phase"] = whole["phase"] or record["phase"]


def _note(whole: Result, line: int, reason: str) -> None:
    whole.setdefault("unchecked", []).append(Unchecked(path="", line=line, column=1, reason=reason))
