"""Edits to the values in a sample's files. Each gives None where it does not apply."""

from typing import Any

from computespec.kit.fuzz.making import markup
from computespec.kit.fuzz.making.editing import Editing
from computespec.kit.fuzz.making.inventing import invent
from computespec.kit.fuzz.making.scalars import in_another_type, lookalikes
from computespec.kit.fuzz.making.slots import Slot, members, rebuilt, role_within, with_value
from computespec.kit.fuzz.samples import Sample, spelt


def nudge(editing: Editing) -> Sample | None:
    slot = editing.leaf()
    return editing.put(slot, editing.near(slot))


def move_value(editing: Editing) -> Sample | None:
    """Copy a value from elsewhere in the sample, so that things collide or refer to each other."""
    slot = editing.leaf()
    alike = [each for each in editing.leaves if type(each.value) is type(slot.value)]
    same_role = [each for each in alike if each.role == slot.role and each.value != slot.value]
    source = editing.random.choice(
        same_role if same_role and editing.random.random() < 0.4 else alike
    )
    return editing.put(slot, source.value)


def borrow_value(editing: Editing) -> Sample | None:
    slot = editing.random.choice((editing.leaf, editing.branch))()
    return editing.put(slot, editing.donor(slot.role, slot.value))


def invent_value(editing: Editing) -> Sample | None:
    slot = editing.random.choice((editing.leaf, editing.branch))()
    if not (nodes := editing.stock.subschemas.get(slot.role)):
        return None
    value = invent(editing.random, editing.stock.family.schema, editing.random.choice(nodes))
    return editing.put(slot, value)


def add_field(editing: Editing) -> Sample | None:
    """Add a field that the schema names, or that another seed has here."""
    random, schema, branch = editing.random, editing.stock.family.schema, editing.branch()
    holder = editing.at(branch.file, branch.steps[:-1])
    if not isinstance(holder.value, dict):
        return None
    offered = members(editing.donor(holder.role))
    nodes = editing.stock.subschemas.get(holder.role)
    if nodes and random.random() < 0.5:
        parts = schema.in_place(random.choice(nodes))
        fields = [each for part in parts for each in part.get("properties", {}).items()]
        if not (absent := [each for each in fields if each[0] not in holder.value]):
            return None
        name, node = random.choice(absent)
        offered = [(name, editing.donor(name)), (name, invent(random, schema, node))]
    offered = [each for each in offered if isinstance(each[0], str) and each[0] not in holder.value]
    return (
        editing.put(holder, dict([*members(holder.value), random.choice(offered)]))
        if offered
        else None
    )


def add_sibling(editing: Editing) -> Sample | None:
    """Add an element before or after one, so that a fault is no longer the first or the last."""
    random, leaf = editing.random, editing.leaf()
    if not (found := _element_around(editing, leaf)):
        return None
    holder, element = found
    key, entries = element.steps[-1], members(holder.value)
    value = element.value if random.random() < 0.4 else editing.donor(element.role, element.value)
    if isinstance(key, str):
        name = element._replace(role=role_within(holder.role, key, ()) + ":", value=key)
        key = str(
            random.choice((editing.near(name), editing.donor(name.role, key), f"{key}2", "a"))
        )
    entries.insert(random.randrange(len(entries) + 1), (key, value))
    return editing.put(holder, rebuilt(holder.value, entries))


def add_lookalike(editing: Editing) -> Sample | None:
    """Add two copies of an element that differ only in what some ignore, such as letter case."""
    leaf = editing.leaf()
    if not (isinstance(leaf.value, str) and (found := _element_around(editing, leaf))):
        return None
    holder, element = found
    key, inner = element.steps[-1], leaf.steps[len(element.steps) :]
    if leaf.is_key and inner:
        return None
    entries = [each for each in members(holder.value) if each[0] != key]
    for name, text in zip((key, f"{key}2"), lookalikes(editing.random, leaf.value), strict=True):
        copy = (
            (text, element.value) if leaf.is_key else (name, with_value(element.value, inner, text))
        )
        entries.insert(editing.random.randrange(len(entries) + 1), copy)
    return editing.put(holder, rebuilt(holder.value, entries))


def remove_or_reorder(editing: Editing) -> Sample | None:
    branch = editing.branch()
    holder = editing.at(branch.file, branch.steps[:-1])
    if not (entries := members(holder.value)):
        return None
    if editing.random.random() < 0.7:
        entries = [each for each in entries if each[0] != branch.steps[-1]]
    else:
        editing.random.shuffle(entries)
    return editing.put(holder, rebuilt(holder.value, entries))


def splice_text(editing: Editing) -> Sample | None:
    random, slot = editing.random, editing.leaf()
    text, other = slot.value, editing.donor(slot.role)
    if not (isinstance(text, str) and isinstance(other, str)):
        return None
    is_markdown = markup.MARKDOWN.search(text) or markup.MARKDOWN.search(other)
    if is_markdown and random.random() < 0.65:
        top = f"{editing.sample.root}/"
        names = (*editing.sample.files, *editing.sample.links)
        paths = [name.removeprefix(top) for name in names if name != editing.sample.document]
        return editing.put(slot, markup.with_markdown(random, text, paths))
    if is_markdown or "\n" in text:
        return editing.put(slot, markup.joined(random, text, other))
    head, tail = text[: random.randrange(len(text) + 1)], other[random.randrange(len(other) + 1) :]
    return editing.put(slot, random.choice((text + other, other + text, head + tail, head + other)))


def rename_everywhere(editing: Editing) -> Sample | None:
    """Give every use of a name an awkward one, and perhaps give one use a lookalike of that."""
    random, slot = editing.random, editing.leaf()
    old = slot.value
    new: Any
    if isinstance(old, str) and old:
        changed = editing.near(slot)
        new, odd = random.choice((lookalikes(random, old), (changed, changed), (changed, old)))
        if not isinstance(new, str):
            return None
    elif isinstance(old, int | float):
        new = random.choice((0, 1, 1, editing.near(slot)))
        odd = random.choice((bool(new), in_another_type(random, new)))
    else:
        return None

    sample = with_renamed(editing, old, new)
    if odd is new:
        return sample
    again = Editing(random, editing.stock, editing.topic, sample)
    uses = [each for each in again.leaves if each.value == new]
    return again.put(random.choice(uses), odd) if uses else sample


def with_renamed(editing: Editing, old: Any, new: Any, *, document_too: bool = False) -> Sample:
    """The sample with `new` for `old` in every value, free key and path."""

    def renamed(value: Any) -> Any:
        if isinstance(value, dict):
            fields = editing.stock.fields
            return {k if k in fields else renamed(k): renamed(each) for k, each in value.items()}
        if isinstance(value, list):
            return [renamed(each) for each in value]
        if isinstance(value, str) and isinstance(old, str) and len(old) > 2:
            return value.replace(old, new)
        return new if type(value) is type(old) and value == old else value

    sample = editing.sample
    files = {**sample.files, **{n: spelt(renamed(each)) for n, each in editing.contents.items()}}
    # `new-case` finds the root from the document's file name, so that usually stays.
    folder, slash, name = sample.document.rpartition("/")
    document = renamed(folder) + slash + (renamed(name) if document_too else name)
    return Sample(
        document,
        sample.root and renamed(sample.root),
        {document if n == sample.document else renamed(n): data for n, data in files.items()},
        {renamed(n): renamed(target) for n, target in sample.links.items()},
    )


def _element_around(editing: Editing, leaf: Slot) -> tuple[Slot, Slot] | None:
    """A list, or a mapping of chosen names, and its member that holds the leaf."""
    depths = [at for at, step in enumerate(leaf.steps) if step not in editing.stock.fields]
    if not depths:
        return None
    depth = editing.random.choice(depths)
    return editing.at(leaf.file, leaf.steps[:depth]), editing.at(leaf.file, leaf.steps[: depth + 1])
