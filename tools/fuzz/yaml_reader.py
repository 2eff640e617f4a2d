"""Fuzzes the exact reader, and the quick one against it, under all three profiles.

tools/run pip install atheris
tools/run python tools/fuzz/yaml_reader.py -max_total_time=600 -max_len=400
"""

import sys
from itertools import cycle
from pathlib import Path

import atheris

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests"))

with atheris.instrument_imports(include=["computespec.kit.reading"]):
    import computespec.kit.reading.expansion
    import computespec.kit.reading.syntax.json_text  # noqa: F401
    from kit.reading.invariants import LINE_PARTS, check

# Random bytes are seldom text, and random text is seldom YAML.
TOKENS = [
    *"ab1 \t\n\r:-?,[]{}#&*!|>'\"%\\.<+é\ufeff",
    *(": ", "- ", "? ", "\n ", "\n  ", "---", "...", "<<: ", "&a ", "*a ", "!!int ", "!!merge "),
    *('"a":', "\\u", "d83d", "dc00", "null", "NaN", "1e999", "%YAML 1.2\n", "%TAG ! x\n"),
]


def fuzz(data: bytes) -> None:
    mode, body = sum(data[:1]) % 3, data[1:]
    if mode == 0:
        check(body)
    else:
        tables = cycle([TOKENS] if mode == 1 else LINE_PARTS)
        pieces = (table[byte % len(table)] for byte, table in zip(body, tables, strict=False))
        check("".join(pieces).encode())


if __name__ == "__main__":
    atheris.Setup(sys.argv, fuzz)
    atheris.Fuzz()
