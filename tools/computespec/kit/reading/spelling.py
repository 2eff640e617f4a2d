"""Writes a value as a document that reads back as the same value."""

from typing import Any

import yaml

from computespec.kit.base.files import json_bytes
from computespec.kit.base.values import same_json
from computespec.kit.reading import STRICT, read


class _Dumper(yaml.SafeDumper):
    def ignore_aliases(self, data: Any) -> bool:
        return True

    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow, False)


def yaml_bytes(value: Any) -> bytes:
    """Block YAML, or JSON where PyYAML, which writes YAML 1.1, would change the meaning."""
    data = yaml.dump(value, Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=100).encode()
    reading = read(data, STRICT)
    return data if not reading.faults and same_json(reading.value, value) else json_bytes(value)
