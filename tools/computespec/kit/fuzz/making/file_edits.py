"""Edits to whole files: their bytes, their names, and links in their place."""

import posixpath

from computespec.kit.fuzz.making import markup
from computespec.kit.fuzz.making.editing import Editing
from computespec.kit.fuzz.making.scalars import near_text
from computespec.kit.fuzz.samples import Sample
from computespec.kit.reading.spelling import yaml_bytes

_ENCODINGS = ("utf-8", "utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "latin-1")
_LARGEST_PADDING = 8 * 1024 * 1024


def edit_syntax(editing: Editing) -> Sample | None:
    random, name = editing.random, _some_file(editing)
    if name not in editing.contents:
        return None
    text = editing.sample.files[name].decode()
    if random.random() < 0.7:
        return editing.with_data(name, markup.with_syntax(random, text).encode())
    return editing.with_data(name, near_text(random, text, (), ()).encode())


def save_otherwise(editing: Editing) -> Sample | None:
    """As another editor would save it, or as large as a limit that the prose states."""
    random, name = editing.random, _some_file(editing)
    if name not in editing.contents:
        return None
    data, content = editing.sample.files[name], editing.contents[name]
    limits = [each for each in editing.topic.numbers if len(data) < each <= _LARGEST_PADDING]
    match random.randrange(6):
        case 0:
            data = data.replace(b"\n", random.choice((b"\r\n", b"\r", b" \n", b"\n\n")))
        case 1:
            data = random.choice((data.rstrip(), data[: len(data) // 2], b"", data + b"\xff"))
        case 2 if limits:
            data = data.ljust(random.choice(limits) + random.choice((0, 1, 1)), b" ")
        case 3 if not (isinstance(content, str) or name.endswith(".json")):
            data = yaml_bytes(content)
        case _:
            text = random.choice(("\ufeff", "\ufeff", "")) + data.decode()
            data = text.encode(random.choice(_ENCODINGS), "ignore")
    return editing.with_data(name, data)


def rearrange(editing: Editing) -> Sample | None:
    """Removes, renames or copies a file or folder, or borrows one from another seed."""
    random, sample = editing.random, editing.sample
    if (name := _some_entry(editing)) is None:
        return None
    folder, slash, last = name.rpartition("/")
    other = folder + slash + random.choice((near_text(random, last, (), ()), f"sub/{last}"))
    match random.randrange(5):
        case 0:
            return sample.without(name)
        case 1:
            return _copied(sample, name, other).without(name)
        case 2:
            return _copied(sample, name, other)
        case 3:
            return sample.without(name).with_file(f"{name}/{last}", b"")
    donor = random.choice(editing.topic.seeds)
    taken, data = random.choice(list(donor.files.items()))
    return sample.with_file(
        posixpath.join(sample.root or "", taken.removeprefix(f"{donor.root}/")), data
    )


def link(editing: Editing) -> Sample | None:
    """Moves a file or folder within the root or just outside it, and leaves a link behind."""
    random, sample = editing.random, editing.sample
    if (name := _some_entry(editing)) is None:
        return None
    folder, last = posixpath.split(name)
    root = sample.root or "top"
    # `-x` makes a neighbour whose path starts with the root's.
    home = posixpath.join(random.choice((f"{root}/kept", root, "outside", f"{root}-x")), f"x{last}")
    moved = _copied(sample, name, home).without(name)
    target = posixpath.relpath(f"/{home}", f"/{folder}")
    match random.randrange(8):
        case 0:
            return moved.without(home).with_link(name, target)
        case 1:
            return moved.with_link(name, random.choice((last, ".", "..")))
        case 2:
            return moved.with_link(name, f"{last}-hop").with_link(f"{name}-hop", target)
        case 3:
            # Out of the root and in again.
            return moved.with_link(name, "../" * name.count("/") + home)
    return moved.with_link(name, target)


def _some_file(editing: Editing) -> str:
    others = [name for name in editing.sample.files if name != editing.sample.document]
    is_other = others and editing.random.random() < 0.7
    return editing.random.choice(others) if is_other else editing.sample.document


def _some_entry(editing: Editing) -> str | None:
    """A file, link or folder that is not on the way to the document."""
    sample = editing.sample
    names = (*sample.files, *sample.links, *sample.folders)
    free = [name for name in names if not f"{sample.document}/".startswith(f"{name}/")]
    return editing.random.choice(free) if free else None


def _copied(sample: Sample, name: str, to: str) -> Sample:
    for path, data in sample.files.items():
        if f"{path}/".startswith(f"{name}/"):
            sample = sample.with_file(to + path.removeprefix(name), data)
    for path, target in sample.links.items():
        if f"{path}/".startswith(f"{name}/"):
            sample = sample.with_link(to + path.removeprefix(name), target)
    return sample
