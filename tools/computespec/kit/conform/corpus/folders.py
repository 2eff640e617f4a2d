"""A family's case folders as they are on disk, whatever its index says."""

from pathlib import Path

from computespec.kit.conform.corpus.cases import Case, load_case
from computespec.kit.engine.results import PHASES
from computespec.kit.engine.specification import Family


def corpus_folder(family: Family) -> Path:
    return family.specification.root / "conformance" / family.name / family.version


def case_folders(family: Family) -> list[Path]:
    """The case folders on disk, indexed or not, by phase and number."""
    corpus = corpus_folder(family)
    return [path for phase in PHASES for path in sorted(corpus.glob(f"{phase}/*")) if path.is_dir()]


def cases_on_disk(*families: Family) -> list[Case]:
    return [load_case(folder, *each.part) for each in families for folder in case_folders(each)]
