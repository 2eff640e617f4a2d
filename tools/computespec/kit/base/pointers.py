"""JSON Pointers (RFC 6901)."""

from typing import Any


def join(pointer: str, *segments: str | int) -> str:
    """Extend a pointer with unescaped keys or indexes."""
    for segment in segments:
        pointer += "/" + str(segment).replace("~", "~0").replace("/", "~1")
    return pointer


def split(pointer: str) -> list[str]:
    return [part.replace("~1", "/").replace("~0", "~") for part in pointer.split("/")[1:]]


def within(pointer: str, ancestor: str) -> bool:
    """Whether `pointer` is `ancestor` or lies beneath it."""
    return pointer == ancestor or pointer.startswith(ancestor + "/")


def lineage(pointer: str) -> list[str]:
    """The pointer, then each of its ancestors up to the root."""
    pointers = [pointer]
    while pointer:
        pointer = pointer.rpartition("/")[0]
        pointers.append(pointer)
    return pointers


def resolve(value: Any, pointer: str) -> Any:
    """The value at `pointer`. Raises `LookupError` if nothing is there."""
    for segment in split(pointer):
        if isinstance(value, dict):
            value = value[segment]
        elif isinstance(value, list) and segment.isascii() and segment.isdigit():
            value = value[int(segment)]
        else:
            raise LookupError(pointer)
    return value


def matches(template: str, pointer: str) -> bool:
    """Whether `pointer` fits a template of the prose, where `{name}` stands for one segment."""
    wanted, given = template.split("/"), pointer.split("/")
    return len(wanted) == len(given) and all(
        want == got or want.startswith("{") for want, got in zip(wanted, given, strict=True)
    )


def replaced(value: Any, pointer: str, new: Any) -> Any:
    """A copy of `value` with `new` at `pointer`. All that is off that path is shared."""
    if not pointer:
        return new
    parent, _, last = pointer.rpartition("/")
    holder = resolve(value, parent).copy()
    key = split("/" + last)[0]
    holder[int(key) if isinstance(holder, list) else key] = new
    return replaced(value, parent, holder)
