"""Looks for a document that a revision's rules accept and today's refuse."""

import sys
import tempfile
import threading
from collections.abc import Collection
from contextlib import ExitStack
from functools import cached_property, partial
from pathlib import Path
from typing import Any, NamedTuple

from computespec.kit.authoring.releases.rule_code import (
    RuleChange,
    import_root,
    rule_change,
    units_of,
)
from computespec.kit.authoring.releases.snapshot import Snapshot
from computespec.kit.base.errors import ToolError
from computespec.kit.base.text import counted
from computespec.kit.base.trees import DISK
from computespec.kit.compat.results import Change, breaking
from computespec.kit.conform.corpus.cases import Case
from computespec.kit.conform.corpus.judging import Answer
from computespec.kit.conform.corpus.staging import Scratch, Staged, stage
from computespec.kit.conform.validators.adapter import Adapter
from computespec.kit.conform.validators.interface import Breakdown, Reference
from computespec.kit.engine.parts import Part
from computespec.kit.engine.specification import Family, Specification
from computespec.kit.fuzz.comparing import Kind, accepts
from computespec.kit.fuzz.making.aiming import aimed_samples
from computespec.kit.fuzz.making.stock import Stock
from computespec.kit.fuzz.samples import Sample, content_of
from computespec.kit.fuzz.search import MOST_BREAKDOWNS
from computespec.kit.fuzz.shrinking import shrink
from computespec.kit.fuzz.trial import Trial

# Shared among the families whose rules have changed, each of which gets the fewest at least.
TRIES, FEWEST_TRIES = 4000, 400
_SECONDS_TO_ANSWER = 60.0
_TOOL = Path(__file__).resolve().parents[4]
# The first argument is the folders to import from, so that a revision runs on its own code.
_START = (
    "import os, runpy, sys; sys.path[:0] = sys.argv.pop(1).split(os.pathsep); "
    "runpy.run_module('computespec', run_name='__main__')"
)


class Tested(NamedTuple):
    changes: list[Change]
    notes: list[str]


class EarlierRules(ExitStack):
    """A revision's rules, in a process of their own that starts when it is first asked."""

    def __init__(self, snapshot: Snapshot, today: Specification, parts: Collection[Part]) -> None:
        super().__init__()
        self._snapshot, self._today, self._reference = snapshot, today, Reference(today)
        self._root = today.root.resolve()
        before = {family.part: family.settings.rules for family in snapshot.specification.families}
        self._changed: dict[Part, RuleChange] = {}
        for family in (each for each in today.families if each.part in {*parts} & {*before}):
            then = units_of(snapshot.tree, self._root, before[family.part])
            if change := rule_change(then, units_of(DISK, self._root, family.settings.rules)):
                self._changed[family.part] = change
        self._tries = max(FEWEST_TRIES, TRIES // len(self._changed or [None]))
        self._breakdowns = 0

    def refused(self, case: Case) -> bool:
        """Whether the rules have changed, and the earlier ones already refused a case."""
        try:
            return case.part in self._changed and not self._accepts(
                case.part, stage(case, Path(self._scratch.next_place()))
            )
        except ToolError:
            # `narrowings` reports it.
            return False

    def narrowings(self, family: Family, shown: Collection[str], *, briefly: bool) -> Tested:
        """A break for each requirement that refuses more, but for those already `shown` to."""
        source = family.settings.rules
        if source and import_root(self._root, source) is None:
            return Tested([], [f"its rules, {source}, are not this repository's: not compared"])
        if (change := self._changed.get(family.part)) is None:
            return Tested([], [])
        self._today.load_code()
        try:
            tried, found = self._search(family, change, FEWEST_TRIES if briefly else self._tries)
            changes = [
                _narrowing(shrink(trial, kind, partial(self._attempt, family)), kind, change)
                for kind, trial in sorted(found.items())
                if not {*kind.requirements} & {*shown}
            ]
        except ToolError as error:
            unknown = breaking(
                "rule", f"its rules have changed, and the old ones do not run: {error}"
            )
            unknown["verdict"], unknown["ids"] = "unknown", [f"rules {change.fingerprint('')}"]
            return Tested([unknown], [])
        outcome = "" if found else ", and refuse none that was valid (tested, not proved)"
        documents = counted(tried, "generated document")
        return Tested(changes, [f"its changed rules were tried on {documents}{outcome}"])

    def _search(
        self, family: Family, change: RuleChange, tries: int
    ) -> tuple[int, dict[Kind, Trial]]:
        # Started now, so that rules which cannot run are never taken for rules that agree.
        _ = self._adapter
        samples = aimed_samples(Stock(family), change.fresh, change.nearby, tries)
        tried, smallest = 0, dict[Kind, Trial]()
        for sample in samples:
            tried += 1
            if (trial := self._attempt(family, sample)) is None:
                continue
            for kind in trial.kinds:
                best = smallest.get(kind, trial)
                smallest[kind] = min(best, trial, key=lambda each: (each.faults, each.sample.size))
        return tried, smallest

    def _attempt(self, family: Family, sample: Sample) -> Trial | None:
        """None unless the sample was valid, and today's rules refuse it or break on it."""
        try:
            staged = sample.write(self._scratch.next_place())
        except FileExistsError:
            return None
        now = self._reference.ask(family.part, staged, with_effective=False)
        if isinstance(now, Breakdown):
            kinds = [Kind(family.part.label, "reference-crash")]
        elif isinstance(now, Answer):
            kinds = [Kind(family.part.label, "missing", "", (name,)) for name in _by_rule(now)]
        else:
            return None
        was_valid = kinds and self._accepts(family.part, staged)
        return Trial(sample, now, Answer([]), "", kinds) if was_valid else None

    def _accepts(self, part: Part, staged: Staged) -> bool:
        reply = self._adapter.ask(part, staged)
        self._adapter.take_stderr()
        if isinstance(reply, Answer):
            return accepts(reply)
        self._breakdowns += 1
        if self._breakdowns >= MOST_BREAKDOWNS:
            raise ToolError(f"they gave no answer {self._breakdowns} times")
        return False

    @cached_property
    def _scratch(self) -> Scratch:
        folder = tempfile.TemporaryDirectory(prefix="computespec-", ignore_cleanup_errors=True)
        return Scratch(Path(self.enter_context(folder)))

    @cached_property
    def _adapter(self) -> Adapter:
        old = self._snapshot.specification
        self._snapshot.add_code()
        sources = (family.settings.rules or ".py" for family in old.families)
        tops = {import_root(self._root, each) for each in sources if not each.endswith(".py")}
        path = [str(old.root / top.relative_to(self._root)) for top in sorted(filter(None, tops))]
        words = [sys.executable, "-P", "-c", _START, ":".join([*path, str(_TOOL)])]
        adapter = Adapter(
            [*words, "adapter", "--spec", str(old.root)],
            _SECONDS_TO_ANSWER,
            threading.Event(),
            name="the revision's validator",
        )
        self.callback(adapter.close)
        adapter.start()
        return adapter


def _by_rule(answer: Answer) -> dict[str, Any]:
    """The first semantic error of each requirement. The schemas are compared by proof."""
    errors = [d for d in answer.diagnostics if (d["severity"], d["phase"]) == ("error", "semantic")]
    return {each["requirement"]: each for each in reversed(errors)}


def _narrowing(trial: Trial, kind: Kind, code: RuleChange) -> Change:
    sample = trial.sample
    witness = {name: content_of(name, data) for name, data in sorted(sample.files.items())}
    witness |= {name: f"(a link to {target})" for name, target in sample.links.items()}
    subject = (
        f"{sample.document}, among the witness's files,"
        if sample.root is not None
        else "a document"
    )
    if isinstance(trial.reference, Answer):
        name, error = kind.requirements[0], _by_rule(trial.reference)[kind.requirements[0]]
        at, what = error["path"], f"{error['code']} at {error['path'] or 'the root'} ({name})"
    else:
        name, at, what = "a rule", None, trial.reference.reason
    shown = witness if sample.root is not None else witness[sample.document]
    change = breaking("rule", f"{subject} was valid and now fails: {what}", shown, at)
    # With the code, so that an entry covers no later edit of the rule.
    change["cause"], change["ids"] = name, [f"{name} refuses more {code.fingerprint(name)}"]
    return change
