"""What edits draw on for one family: its cases and examples, its schema and its prose."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from computespec.kit.base import pointers
from computespec.kit.base.trees import DISK
from computespec.kit.conform.corpus.cases import Case
from computespec.kit.conform.corpus.folders import indexed_cases
from computespec.kit.engine.examples import examples_folder
from computespec.kit.engine.specification import Family
from computespec.kit.fuzz.making.slots import Slot, role_within, slots_in
from computespec.kit.fuzz.samples import Sample, content_of, sample_of
from computespec.kit.schemas.compiled import CompiledSchema
from computespec.kit.schemas.subschemas import children, subschemas

# A case that shows a size limit would slow every document made from it.
LARGEST_SEED = 16 * 1024
_NUMBER = re.compile(r"(?<![\w.§-])(\d{1,3}(?:,\d{3})+|\d+)(?: ([KM]iB))?(?![\w-]|\.\d)")
_UNITS = {"": 1, "KiB": 1024, "MiB": 1024 * 1024}
_SUBJECT_OF_MEMBERS = ("items", "prefixItems", "additionalProperties", "patternProperties")


@dataclass
class Topic:
    """One requirement, and the seeds that show it."""

    seeds: list[Sample] = field(default_factory=list)
    # Those of the places at which its cases declare diagnostics.
    roles: set[str] = field(default_factory=set)
    # The values of its seeds, by role.
    values: dict[str, list[Any]] = field(default_factory=dict)
    # What its sentence and note quote, and the numbers that they state.
    words: list[str] = field(default_factory=list)
    numbers: list[int] = field(default_factory=list)


class Stock:
    def __init__(self, family: Family, cases: list[Case] | None = None) -> None:
        """`cases` stand in for those of the family's own corpus."""
        self.family = family
        self.fields = {
            name
            for each in family.specification.families
            for _, node in subschemas(each.schema.root)
            for name in node.get("properties", ())
        }
        self.subschemas = _subschemas_by_role(family.schema, self.fields)
        # A seed's files are read once, however many documents are made from it.
        self._known: dict[tuple[str, bytes], list[Slot]] = {}
        self.cases = indexed_cases(family) if cases is None else cases
        # Where no case says what is deferred, an adapter does not owe it.
        self.pins_deferral = any(case.deferred is not None for case in self.cases)
        # By the phase of the cases, or "valid" for the earlier phases' passing ones.
        self.topics: dict[str, list[Topic]] = defaultdict(list)
        self.topics_by_requirement: dict[str, list[Topic]] = defaultdict(list)
        self.everything = Topic(list(self._examples()))
        self.valid = list(self.everything.seeds)
        self._gather_topics()
        self.frequency = Counter(
            (slot.role, slot.value)
            for seed in self.everything.seeds
            for slot in self.slots(seed)
            if not isinstance(slot.value, dict | list)
        )

    def slots(self, sample: Sample) -> list[Slot]:
        return [each for file in sample.files.items() for each in self.slots_of_file(*file)]

    def slots_of_file(self, name: str, data: bytes) -> list[Slot]:
        """The slots of a file, of which the first is its whole content. A binary has none."""
        if (known := self._known.get((name, data))) is not None:
            return known
        content = content_of(name, data)
        return [] if content is None else list(slots_in(name, content, self.fields))

    def _gather_topics(self) -> None:
        topics: dict[tuple[str, str], Topic] = defaultdict(Topic)
        for case in self.cases:
            # Another family's valid document would never get past this one's schema.
            if (case.borrowed and case.passes) or (seed := _seed_of(case)) is None:
                continue
            self.everything.seeds.append(seed)
            self.valid += [seed] if case.passes else []
            phase: str = "valid" if case.passes and case.phase != "semantic" else case.phase
            for name in case.requirements or ("",):
                topics[phase, name].seeds.append(seed)
                topics[phase, name].roles.update(self._role(each.path) for each in case.diagnostics)
        for seed in self.everything.seeds:
            self._known.update({file: self.slots_of_file(*file) for file in seed.files.items()})
        for (phase, name), topic in topics.items():
            self.topics[phase].append(topic)
            self.topics_by_requirement[name].append(topic)
            if requirement := self.family.requirements.get(name):
                prose = f"{requirement['sentence']} {requirement['note'] or ''}"
                topic.words = re.findall("`([^`]+)`", prose)
                stated = _NUMBER.findall(prose)
                topic.numbers = [int(n.replace(",", "")) * _UNITS[unit] for n, unit in stated]
                self.everything.words += topic.words
        for topic in (*topics.values(), self.everything):
            topic.values = self.values_by_role(topic.seeds)

    def values_by_role(self, seeds: list[Sample]) -> dict[str, list[Any]]:
        found: dict[str, dict[str, Any]] = defaultdict(dict)
        for file in dict.fromkeys(file for seed in seeds for file in seed.files.items()):
            for slot in self._known[file]:
                found[slot.role][repr(slot.value)] = slot.value
        return {role: list(values.values()) for role, values in found.items()}

    def _role(self, pointer: str) -> str:
        role = ""
        for step in pointers.split(pointer):
            role = role_within(role, step, self.fields)
        return role

    def _examples(self) -> Iterator[Sample]:
        folder = examples_folder(self.family)
        for entry in DISK.walk(str(folder)) if folder.is_dir() else ():
            if entry.kind != "file":
                continue
            data = DISK.read(entry.path, LARGEST_SEED + 1)
            content = content_of(entry.name, data) if len(data) <= LARGEST_SEED else None
            # The folder also holds other versions, and the files that an example refers to.
            if isinstance(content, dict | list) and self.family.schema.accepts(content):
                name = "document.json" if entry.name.endswith(".json") else "document.yaml"
                yield Sample(name, None, {name: data}, {})


def _seed_of(case: Case) -> Sample | None:
    if case.padding or case.subject.is_symlink():
        return None
    seed = sample_of(case)
    return seed if seed.size < LARGEST_SEED and seed.is_sound else None


def _subschemas_by_role(
    schema: CompiledSchema, fields: set[str]
) -> dict[str, list[dict[str, Any]]]:
    found: dict[str, list[dict[str, Any]]] = defaultdict(list)
    pending: list[tuple[str, Any]] = [("", schema.root)]
    # Without its stars, a role is met again in a schema that is a list of itself.
    seen: set[tuple[str, int]] = set()
    for role, node in pending:
        if not isinstance(node, dict) or (role.rstrip("*"), id(node)) in seen:
            continue
        seen.add((role.rstrip("*"), id(node)))
        found[role].append(node)
        for part in schema.in_place(node):
            for steps, child in children(part):
                if steps[0] == "properties":
                    pending.append((role_within(role, steps[-1], fields), child))
                elif steps[0] == "propertyNames":
                    pending.append((f"{role}*:", child))
                elif steps[0] in _SUBJECT_OF_MEMBERS:
                    pending.append((f"{role}*", child))
    return dict(found)
