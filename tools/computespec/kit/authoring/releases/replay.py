"""Runs an earlier revision's documents under today's rules, and today's under its own."""

import tempfile
from collections.abc import Callable
from pathlib import Path

from computespec.kit.base.text import quote
from computespec.kit.base.trees import DISK
from computespec.kit.base.values import differences, same_json
from computespec.kit.compat.results import Change, FailingCase, breaking
from computespec.kit.conform.corpus.cases import Case
from computespec.kit.conform.corpus.staging import stage
from computespec.kit.engine.examples import examples_folder
from computespec.kit.engine.pipeline import examine
from computespec.kit.engine.results import Diagnostic, Examination
from computespec.kit.engine.specification import Family
from computespec.kit.schemas.compiled import effective_value
from computespec.kit.validate.batch import validate
from computespec.kit.validate.discovery import SUFFIXES


class Replay:
    """Finds the cases and examples of one family that were valid and no longer are."""

    def __init__(self, old: Family, new: Family, was_refused: Callable[[Case], bool]) -> None:
        self._was_refused = was_refused
        self._old = old
        self._new = new
        self._same_bundle = same_json(old.schema.root, new.schema.root)
        self.changes: list[Change] = []
        # Breaks by a new rule, had the old rules not refused the same documents.
        self.refuted: list[Change] = []
        self.documents = 0
        # Whether a case that had to fail now passes, or one that passed has a new warning.
        self.loosened = False

    def old_case(self, case: Case) -> None:
        examined = self._examine(case)
        if case.passes:
            self._expect_valid(f"the case {case.id}", examined)
            codes = {each["code"] for each in examined.result["diagnostics"]}
            self.loosened |= not codes <= {each.code for each in case.diagnostics}
        else:
            self.loosened |= examined.result["valid"]

    def old_examples(self) -> None:
        folder = examples_folder(self._old)
        if not folder.is_dir():
            return
        specification = self._new.specification
        found = {
            result["file"]: result["family"]
            for result in validate(folder, spec=specification)["results"]
        }
        # One that is no longer recognised must not slip through.
        named = {str(path) for path in folder.iterdir() if path.suffix in SUFFIXES}
        for path in sorted(named | set(found)):
            if (found.get(path) or self._new.name) == self._new.name:
                examined = examine(self._new, DISK, path, self._new.definition.find_root(path))
                # The folder also holds the examples of the family's other major versions.
                if examined.reading.faults or self._old.schema.accepts(examined.value):
                    name = Path(path).relative_to(self._old.specification.root).as_posix()
                    self._expect_valid(name, examined)

    def new_failing_case(self, case: Case, old_requirements: set[str]) -> FailingCase:
        examined = self._examine(case)
        accepted = None
        if not examined.reading.faults:
            accepted = examined.reading.finite and self._old.schema.accepts(examined.value)
        errors = _errors(examined)
        rules = {each["requirement"] for each in errors}
        # The comparison of schemas has already spoken for the structural phase.
        is_new_rule = rules and rules.isdisjoint(old_requirements) and case.phase != "structural"
        if is_new_rule and accepted is not False:
            message = f"the case {case.id} fails by a new rule alone: {_told(errors[0])}"
            change = breaking("rule", message, examined.value, errors[0]["path"])
            change["cause"] = errors[0]["requirement"]
            change["ids"] = [f"the case {case.id} is new"]
            (self.refuted if self._was_refused(case) else self.changes).append(change)
        return FailingCase(id=case.id, oldBundleAccepted=accepted)

    def _examine(self, case: Case) -> Examination:
        if case.document is None and not case.padding:
            return examine(self._new, DISK, str(case.subject))
        with tempfile.TemporaryDirectory(prefix="computespec-") as scratch:
            return examine(self._new, DISK, *stage(case, Path(scratch, "case")))

    def _expect_valid(self, name: str, examined: Examination) -> None:
        self.documents += 1
        value = examined.value
        if errors := _errors(examined):
            message = f"{name} was valid and now fails: {_told(errors[0])}"
            shown = value if examined.reading.finite else None
            change = breaking("replay", message, shown, errors[0]["path"])
            by_schema = examined.reading.finite and errors[0]["phase"] == "structural"
            rules = " ".join(sorted({each["requirement"] for each in errors}))
            cause = "schema" if by_schema and not self._same_bundle else errors[0]["requirement"]
            self._record(change, cause, f"{name} fails {rules}")
        elif examined.reading.finite and not self._same_bundle:
            before, after = (effective_value(f.schema, value) for f in (self._old, self._new))
            if changed := next(differences(before, after), None):
                at, was = changed
                message = f"in {name}, the effective value of {at} is no longer {quote(was)}"
                change = breaking("replay", message, value, at)
                self._record(change, "default", f"{name} has another effective value")

    def _record(self, change: Change, cause: str, identity: str) -> None:
        change["cause"], change["ids"] = cause, [identity]
        self.changes.append(change)


def _errors(examined: Examination) -> list[Diagnostic]:
    return [each for each in examined.result["diagnostics"] if each["severity"] == "error"]


def _told(error: Diagnostic) -> str:
    return f"{error['code']} at {error['path'] or 'the root'} ({error['requirement']})"
