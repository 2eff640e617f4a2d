"""Edits to the values in a sample's files. Each gives None where it does not apply."""

from typing import Any

from computespec.kit.fuzz.making import markup
from computespec.kit.fuzz.making.draft import Draft
from computespec.kit.fuzz.making.inventing import invent
from computespec.kit.fuzz.making.places import Place, members, rebuilt, role_within, with_value
from computespec.kit.fuzz.making.scalars import in_another_type, lookalikes
from computespec.kit.fuzz.samples import Sample, spelt


def nudge(draft: Draft) -> Sample | None:
    place = draft.leaf()
    return draft.put(place, draft.near(place))


def move_value(draft: Draft) -> Sample | None:
    """From another place in the same sample, so that things collide or refer to each other."""
    place = draft.leaf()
    alike = [each for each in draft.leaves if type(each.value) is type(place.value)]
    same_role = [each for each in alike if each.role == place.role and each.value != place.value]
    source = draft.random.choice(same_role if same_role and draft.random.random() < 0.4 else alike)
    return draft.put(place, source.value)


def borrow_value(draft: Draft) -> Sample | None:
    place = draft.random.choice((draft.leaf, draft.branch))()
    return draft.put(place, draft.donor(place.role, place.value))


def invent_value(draft: Draft) -> Sample | None:
    place = draft.random.choice((draft.leaf, draft.branch))()
    if not (nodes := draft.stock.subschemas.get(place.role)):
        return None
    value = invent(draft.random, draft.stock.family.schema, draft.random.choice(nodes))
    return draft.put(place, value)


def add_field(draft: Draft) -> Sample | None:
    """One that the schema names, or that another seed has here."""
    random, schema, branch = draft.random, draft.stock.family.schema, draft.branch()
    holder = draft.at(branch.file, branch.steps[:-1])
    if not isinstance(holder.value, dict):
        return None
    offered = members(draft.donor(holder.role))
    nodes = draft.stock.subschemas.get(holder.role)
    if nodes and random.random() < 0.5:
        parts = schema.in_place(random.choice(nodes))
        fields = [each for part in parts for each in part.get("properties", {}).items()]
        if not (absent := [each for each in fields if each[0] not in holder.value]):
            return None
        name, node = random.choice(absent)
        offered = [(name, draft.donor(name)), (name, invent(random, schema, node))]
    offered = [each for each in offered if isinstance(each[0], str) and each[0] not in holder.value]
    return (
        draft.put(holder, dict([*members(holder.value), random.choice(offered)]))
        if offered
        else None
    )


def add_sibling(draft: Draft) -> Sample | None:
    """Another element before or after one, so that a fault is no longer the first or the last."""
    random, leaf = draft.random, draft.leaf()
    if not (found := _element_around(draft, leaf)):
        return None
    holder, element = found
    key, entries = element.steps[-1], members(holder.value)
    value = element.value if random.random() < 0.4 else draft.donor(element.role, element.value)
    if isinstance(key, str):
        name = element._replace(role=role_within(holder.role, key, ()) + ":", value=key)
        key = str(random.choice((draft.near(name), draft.donor(name.role, key), f"{key}2", "a")))
    entries.insert(random.randrange(len(entries) + 1), (key, value))
    return draft.put(holder, rebuilt(holder.value, entries))


def add_lookalike(draft: Draft) -> Sample | None:
    """Two copies of an element that differ only in what some validators ignore, such as case."""
    leaf = draft.leaf()
    if not (isinstance(leaf.value, str) and (found := _element_around(draft, leaf))):
        return None
    holder, element = found
    key, inner = element.steps[-1], leaf.steps[len(element.steps) :]
    if leaf.is_key and inner:
        return None
    entries = [each for each in members(holder.value) if each[0] != key]
    for name, text in zip((key, f"{key}2"), lookalikes(draft.random, leaf.value), strict=True):
        copy = (
            (text, element.value) if leaf.is_key else (name, with_value(element.value, inner, text))
        )
        entries.insert(draft.random.randrange(len(entries) + 1), copy)
    return draft.put(holder, rebuilt(holder.value, entries))


def remove_or_reorder(draft: Draft) -> Sample | None:
    branch = draft.branch()
    holder = draft.at(branch.file, branch.steps[:-1])
    if not (entries := members(holder.value)):
        return None
    if draft.random.random() < 0.7:
        entries = [each for each in entries if each[0] != branch.steps[-1]]
    else:
        draft.random.shuffle(entries)
    return draft.put(holder, rebuilt(holder.value, entries))


def splice_text(draft: Draft) -> Sample | None:
    random, place = draft.random, draft.leaf()
    text, other = place.value, draft.donor(place.role)
    if not (isinstance(text, str) and isinstance(other, str)):
        return None
    is_markdown = markup.MARKDOWN.search(text) or markup.MARKDOWN.search(other)
    if is_markdown and random.random() < 0.65:
        top = f"{draft.sample.root}/"
        names = (*draft.sample.files, *draft.sample.links)
        paths = [name.removeprefix(top) for name in names if name != draft.sample.document]
        return draft.put(place, markup.with_markdown(random, text, paths))
    if is_markdown or "\n" in text:
        return draft.put(place, markup.joined(random, text, other))
    head, tail = text[: random.randrange(len(text) + 1)], other[random.randrange(len(other) + 1) :]
    return draft.put(place, random.choice((text + other, other + text, head + tail, head + other)))


def rename_everywhere(draft: Draft) -> Sample | None:
    """Keeps references whole under an awkward name, and may leave one of them only nearly so."""
    random, place = draft.random, draft.leaf()
    old = place.value
    new: Any
    if isinstance(old, str) and old:
        changed = draft.near(place)
        new, odd = random.choice((lookalikes(random, old), (changed, changed), (changed, old)))
        if not isinstance(new, str):
            return None
    elif isinstance(old, int | float):
        new = random.choice((0, 1, 1, draft.near(place)))
        odd = random.choice((bool(new), in_another_type(random, new)))
    else:
        return None

    def renamed(value: Any) -> Any:
        if isinstance(value, dict):
            fields = draft.stock.fields
            return {k if k in fields else renamed(k): renamed(each) for k, each in value.items()}
        if isinstance(value, list):
            return [renamed(each) for each in value]
        if isinstance(value, str) and isinstance(old, str) and len(old) > 2:
            return value.replace(old, new)
        return new if type(value) is type(old) and value == old else value

    sample = draft.sample
    files = {**sample.files, **{n: spelt(renamed(each)) for n, each in draft.contents.items()}}
    # The document keeps its file name, from which `new-case` finds the root.
    folder, slash, name = sample.document.rpartition("/")
    document = renamed(folder) + slash + name
    sample = Sample(
        document,
        sample.root and renamed(sample.root),
        {document if n == sample.document else renamed(n): data for n, data in files.items()},
        {renamed(n): renamed(target) for n, target in sample.links.items()},
    )
    if odd is new:
        return sample
    again = Draft(random, draft.stock, draft.topic, sample)
    uses = [each for each in again.leaves if each.value == new]
    return again.put(random.choice(uses), odd) if uses else sample


def _element_around(draft: Draft, leaf: Place) -> tuple[Place, Place] | None:
    """A list, or a mapping of chosen names, and its member that holds the leaf."""
    depths = [at for at, step in enumerate(leaf.steps) if step not in draft.stock.fields]
    if not depths:
        return None
    depth = draft.random.choice(depths)
    return draft.at(leaf.file, leaf.steps[:depth]), draft.at(leaf.file, leaf.steps[: depth + 1])
