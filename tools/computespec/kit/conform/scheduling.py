"""Puts cases to one or more instances of a validator, and leaves nothing behind."""

import hashlib
import tempfile
import threading
from collections import deque
from collections.abc import Callable
from concurrent.futures import FIRST_EXCEPTION, Future, ThreadPoolExecutor, wait
from pathlib import Path
from typing import NamedTuple

from computespec.kit.conform.corpus.cases import Case
from computespec.kit.conform.corpus.staging import Scratch
from computespec.kit.conform.outcomes import Judge
from computespec.kit.conform.report import NOT_RUN, CaseResult, Identity
from computespec.kit.conform.validators.interface import Breakdown, Validator

MOST_ERRORS_IN_A_ROW = 10

# Given an event that is set when the run is called off.
Launcher = Callable[[threading.Event], Validator]


class Run(NamedTuple):
    validator: Identity
    # One for each case, in the order given.
    results: list[CaseResult]
    # Why the runner gave up, if it did.
    gave_up: str | None


def run_cases(
    cases: list[Case],
    launch: Launcher,
    judge: Judge,
    jobs: int | None,
    advance: Callable[[int], object],
) -> Run:
    """Run `jobs` validators at once, or with None a single one in this thread."""
    with tempfile.TemporaryDirectory(prefix="computespec-", ignore_cleanup_errors=True) as scratch:
        return _Schedule(cases, launch, judge, Path(scratch), advance).run(jobs)


class _Schedule:
    """Runs each program in a worker thread, so that Ctrl-C cannot interrupt its clean-up."""

    def __init__(
        self,
        cases: list[Case],
        launch: Launcher,
        judge: Judge,
        scratch: Path,
        advance: Callable[[int], object],
    ) -> None:
        self._cases, self._launch, self._judge = cases, launch, judge
        self._scratch, self._advance = scratch, advance
        # The same order every time, but one in which a case's place says nothing of its answer.
        self._pending = deque(sorted(range(len(cases)), key=lambda i: _scrambled(cases[i])))
        self._results: dict[int, CaseResult] = {}
        self._called_off = threading.Event()
        self._lock = threading.Lock()
        self._identity: Future[Identity] = Future()
        self._errors_in_a_row = 0
        self._gave_up: str | None = None

    def run(self, jobs: int | None) -> Run:
        if jobs is None:
            self._work(first=True)
        else:
            self._work_in_threads(min(jobs, len(self._cases)))
        identity = self._identity.result()
        results = [
            self._results.get(position) or self._not_run(case, identity)
            for position, case in enumerate(self._cases)
        ]
        return Run(identity, results, self._gave_up)

    def _work_in_threads(self, jobs: int) -> None:
        workers: list[Future[None]] = []
        with ThreadPoolExecutor(jobs) as pool:
            try:
                # The first goes alone, so that one that cannot start is reported once.
                workers.append(pool.submit(self._work, first=True))
                self._identity.result()
                workers += (pool.submit(self._work) for _ in range(jobs - 1))
                for worker in wait(workers, return_when=FIRST_EXCEPTION).done:
                    worker.result()
            finally:
                self._called_off.set()

    def _work(self, first: bool = False) -> None:
        validator, scratch = self._launch(self._called_off), Scratch(self._scratch)
        try:
            if first:
                try:
                    self._identity.set_result(validator.start())
                except Exception as error:
                    self._identity.set_exception(error)
            # Raises here too if the first could not start.
            self._identity.result()
            while (position := self._next()) is not None:
                self._results[position] = self._try(validator, scratch, self._cases[position])
        finally:
            validator.close()

    def _next(self) -> int | None:
        with self._lock:
            if self._gave_up or self._called_off.is_set() or not self._pending:
                return None
            self._advance(1)
            return self._pending.popleft()

    def _try(self, validator: Validator, scratch: Scratch, case: Case) -> CaseResult:
        identity = self._identity.result()
        if reason := self._judge.reason_to_skip(case, identity):
            return self._judge.bare_result(case, "skipped", [reason])
        reply = validator.ask_case(self._judge.part_to_ask(case, identity), case, scratch)
        with self._lock:
            if isinstance(reply, Breakdown):
                self._errors_in_a_row += 1
                if reply.lasting or self._errors_in_a_row == MOST_ERRORS_IN_A_ROW:
                    count = self._errors_in_a_row
                    self._gave_up = f"gave up after {count} errors in a row: {reply.reason}"
            else:
                self._errors_in_a_row = 0
        return self._judge.result(case, identity, reply, validator.take_stderr())

    def _not_run(self, case: Case, identity: Identity) -> CaseResult:
        if reason := self._judge.reason_to_skip(case, identity):
            return self._judge.bare_result(case, "skipped", [reason])
        return self._judge.bare_result(case, "errored", [NOT_RUN])


def _scrambled(case: Case) -> bytes:
    return hashlib.sha256(ascii(case.name).encode()).digest()
