"""The slots in a file's content, and the role by which values move between them."""

from collections.abc import Container, Iterator
from typing import Any, NamedTuple

Steps = tuple[str | int, ...]


class Slot(NamedTuple):
    file: str
    steps: Steps
    # The nearest field name, and a `*` for each index or free key after it: `size`, `ports**`.
    role: str
    value: Any
    # Whether `value` is the last step itself: a name that the document chose.
    is_key: bool = False


def role_within(role: str, step: str | int, fields: Container[object]) -> str:
    return str(step) if step in fields else f"{role}*"


def slots_in(file: str, content: Any, fields: Container[object]) -> Iterator[Slot]:
    """Each value and free key of a file. `fields` are the names that a schema gives."""
    pending = [Slot(file, (), file.rpartition(".")[2] if isinstance(content, str) else "", content)]
    for slot in pending:
        yield slot
        for step, value in members(slot.value):
            steps, role = (*slot.steps, step), role_within(slot.role, step, fields)
            pending.append(Slot(file, steps, role, value))
            if isinstance(step, str) and step not in fields:
                yield Slot(file, steps, f"{role}:", step, True)


def members(value: Any) -> list[tuple[Any, Any]]:
    if isinstance(value, dict):
        return list(value.items())
    return list(enumerate(value)) if isinstance(value, list) else []


def with_value(content: Any, steps: Steps, value: Any) -> Any:
    """A copy of `content` with `value` at `steps`. What is unchanged is shared."""
    if not steps:
        return value
    copy = content.copy()
    copy[steps[0]] = with_value(content[steps[0]], steps[1:], value)
    return copy


def value_at(content: Any, steps: Steps) -> Any:
    for step in steps:
        content = content[step]
    return content


def rebuilt(like: Any, entries: list[tuple[Any, Any]]) -> Any:
    """A mapping or a list, as `like` is, from its `members`."""
    return dict(entries) if isinstance(like, dict) else [value for _, value in entries]
