"""YAML as applications write it: with tags of their own, or under a `%YAML 1.1` directive."""

from typing import Any, NamedTuple

from computespec.kit.base import pointers
from computespec.kit.reading.decoding import Lines
from computespec.kit.reading.expansion import OpenComposer
from computespec.kit.reading.model import MOST_EXACT_DIGITS
from computespec.kit.reading.syntax.nodes import PLAIN, IllFormed, Node
from computespec.kit.reading.syntax.stream import YAML_TAGS, Stream


class _Tagged(NamedTuple):
    tag: str
    # What is written after the tag. The application may make anything of it.
    content: Any


class ApplicationComposer(OpenComposer):
    tells_keys_by_text = True

    def __init__(self, lines: Lines, stream: Stream) -> None:
        super().__init__(lines, stream.handles)
        if stream.version and not stream.version.startswith("1."):
            raise IllFormed(f"%YAML {stream.version} is not read; only versions 1.x are", 0)
        self._is_version_1_1 = stream.version == "1.1"
        self._tags: dict[Node, str] = {}

    def document(self, root: Node) -> Any:
        value = self.value(root, 0)
        return self._untagged(value, "") if self._tags and not self.faults else value

    def foreign_tag(self, node: Node, tag: str, start: int) -> None:
        self._tags[node] = tag

    def counted(self, node: Node, depth: int) -> Any:
        value = super().counted(node, depth)
        return _Tagged(self._tags[node], value) if node in self._tags else value

    def key(self, node: Node, depth: int) -> tuple[str | None, object]:
        if self._is_version_1_1 and node.kind == PLAIN and not self.is_merge(node):
            # `on` and `true` are two keys, as they are to whoever reads the file.
            self.value(node, depth)
            return node.content, node.content
        return super().key(node, depth)

    def mapping(self, node: Node, depth: int) -> dict[str, Any]:
        values = super().mapping(node, depth)
        # With a key that is unknown, or merged from what is, any entry may be there or not.
        for key, item in node.content if self._tags else ():
            for part in self.merged(item) if self.is_merge(key) else [self.targets.get(key, key)]:
                if part in self._tags:
                    self._tags.setdefault(node, self._tags[part])
        return values

    def sources(self, merged: Node) -> list[Node]:
        is_unknown = any(each in self._tags for each in self.merged(merged))
        return [] if is_unknown else super().sources(merged)

    def merged(self, value: Node) -> list[Node]:
        named = self.targets.get(value, value)
        return [named] if named in self._tags else super().merged(value)

    def resolved(self, node: Node) -> Any:
        if node.content.startswith(("//", "/*")) and self._is_meant_as_a_comment(node):
            message = 'a comment in YAML starts with "#", and this one would join the text after it'
            raise IllFormed(f"{message}; quote it if it is text", node.start)
        if not self._is_version_1_1 or len(node.content) > MOST_EXACT_DIGITS // 2:
            return super().resolved(node)
        import yaml

        loader = yaml.SafeLoader("")
        tag = loader.resolve(yaml.ScalarNode, node.content, (True, False))  # type: ignore[no-untyped-call]
        kind = tag.removeprefix(YAML_TAGS)
        if kind == "float" and ":" not in node.content:
            return super().resolved(
                Node(PLAIN, node.content.replace("_", ""), node.start, node.end)
            )
        try:
            is_typed = kind in ("null", "bool", "int", "float")
            scalar = yaml.ScalarNode(tag, node.content)
            return loader.construct_object(scalar) if is_typed else node.content
        except ValueError:
            return node.content

    def _is_meant_as_a_comment(self, node: Node) -> bool:
        """`//a/b:c` and `/*` are paths, but not with more words on the next line or after `*/`."""
        (first, _), (last, _) = self._lines.place(node.start), self._lines.place(node.end - 1)
        return last > first or (node.content.startswith("/* ") and "*/ " in node.content)

    def _untagged(self, value: Any, pointer: str) -> Any:
        """The value with no marks in it. Each outermost mark is noted in `unknown`."""
        if isinstance(value, _Tagged):
            count = len(self.unknown)
            content = self._untagged(value.content, pointer)
            while len(self.unknown) > count:
                self.unknown.popitem()
            self.unknown[pointer] = value.tag
            return content
        if isinstance(value, dict):
            return {k: self._untagged(v, pointers.join(pointer, k)) for k, v in value.items()}
        if isinstance(value, list):
            return [self._untagged(item, f"{pointer}/{index}") for index, item in enumerate(value)]
        return value
