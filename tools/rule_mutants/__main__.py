"""Prints each mutant that the corpus lets live, and the share killed. See docs/rule-mutants.md."""

import argparse
import sys
import tempfile
from collections import Counter, defaultdict
from itertools import chain
from pathlib import Path

import yaml

from computespec.kit.base.errors import ToolError
from computespec.kit.base.workers import in_chunks, usable_cores
from computespec.kit.conform.corpus.folders import cases_on_disk
from computespec.kit.engine.locating import installed
from rule_mutants.mutants import mutants_of
from rule_mutants.trials import FAMILIES, Corpus, Fate, Mutant

LEAST_SHARE = 0.95
_CHUNK = 20


def main() -> int:
    parser = argparse.ArgumentParser(prog="rule_mutants", description=__doc__)
    parser.add_argument(
        "paths", nargs="*", help=f"files or folders of {FAMILIES.name}/; default all"
    )
    mutants = _mutants(parser.parse_args().paths or ["."])
    specification = installed()
    cases = [case for family in specification.families for case in cases_on_disk(family)]
    tallies: dict[str, Counter[Fate]] = defaultdict(Counter)
    with tempfile.TemporaryDirectory(prefix="computespec-") as scratch:
        corpus = Corpus(specification, cases, Path(scratch))
        fates = chain.from_iterable(in_chunks(corpus.fate, mutants, _CHUNK, usable_cores()))
        for mutant, fate in zip(mutants, fates, strict=True):
            tallies[str(mutant.path.parent.relative_to(FAMILIES))][fate] += 1
            if fate == Fate.SURVIVED:
                print(_described(mutant), flush=True)
    total = sum(tallies.values(), Counter())
    print("\n| Folder | Killed | Survived | Share | Only reworded |\n|---|---|---|---|---|")
    for folder, tally in [*sorted(tallies.items()), ("All", total)]:
        counts = f"{tally[Fate.KILLED]:,} | {tally[Fate.SURVIVED]:,}"
        print(f"| {folder} | {counts} | {_share(tally):.1%} | {tally[Fate.REWORDED]:,} |")
    return 0 if _share(total) >= LEAST_SHARE else 1


def _mutants(paths: list[str]) -> list[Mutant]:
    reasons = yaml.safe_load(Path(__file__).with_name("set-aside.yaml").read_bytes())
    set_aside = defaultdict(list)
    for files in reasons.values():
        for file, names in files.items():
            set_aside[FAMILIES / file] += names
    mutants = [
        mutant
        for file in sorted(FAMILIES.rglob("*.py"))
        if "*" not in set_aside[file]
        and any(file.is_relative_to(FAMILIES / path) for path in paths)
        for mutant in mutants_of(file, set_aside[file])
    ]
    if not mutants:
        raise ToolError(f"{FAMILIES}: nothing to mutate in {', '.join(paths)}")
    return mutants


def _described(mutant: Mutant) -> str:
    line = mutant.source.count("\n", 0, mutant.start) + 1
    before, after = mutant.source[mutant.start : mutant.end], mutant.replacement
    change = " ".join(f"{before} => {after}".split())
    return f"{mutant.path.relative_to(FAMILIES)}:{line}: {change}"


def _share(tally: Counter[Fate]) -> float:
    return tally[Fate.KILLED] / max(tally[Fate.KILLED] + tally[Fate.SURVIVED], 1)


if __name__ == "__main__":
    try:
        sys.exit(main())
    except ToolError as error:
        print(f"rule_mutants: {error}", file=sys.stderr)
        sys.exit(2)
