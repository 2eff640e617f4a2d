"""Compares random schema files, a piece of one overwritten. No proof may be contradicted.

It needs atheris: tools/run python tools/fuzz/schema_files.py -max_total_time=600 -len_control=0
"""

import json
import random
import sys
import tempfile
from pathlib import Path

import atheris

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

with atheris.instrument_imports(include=["computespec"]):
    from computespec.compat import compare
    from computespec.kit.base.errors import ToolError
    from computespec.kit.compat.report import report_of
    from computespec.kit.compat.views.markdown import markdown
    from computespec.kit.schemas.subschemas import subschemas
    from kit.compat.random_schemas import audit, random_pair, random_value, trial_values

VALUES = trial_values(random.Random(0))[::4]
KEYWORDS = ("$ref", "$id", "$anchor", "$dynamicRef", "$dynamicAnchor", "$defs", "pattern", "items")
KEYWORDS += ("dependencies", "multipleOf", "maximum", "minLength", "minItems", "id", "enum")
DIALECTS = [f"http://json-schema.org/draft-0{number}/schema#" for number in (4, 7)]


def one_input(data: bytes, folder: Path) -> None:
    rng, text = random.Random(data[:4]), data[4:].decode(errors="replace")
    old, new = random_pair(rng)
    audit(old, new, VALUES)
    try:
        argument = json.loads(text)
    except (ValueError, RecursionError):
        argument = text or random_value(rng)
    rng.choice(list(subschemas(new)))[1][rng.choice(KEYWORDS)] = argument
    if rng.random() < 0.3:
        new["$schema"] = rng.choice(DIALECTS)
    paths = [folder / "old.json", folder / "new.json"]
    for path, schema in zip(paths, (old, new), strict=True):
        path.write_text(json.dumps(schema))
    try:
        report = compare(*rng.sample(paths, 2), seconds=0.5)
    except ToolError:
        return
    json.dumps(report, allow_nan=False)
    list(markdown(report_of({None: [report]}, "backward"), []))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        atheris.Setup(sys.argv, lambda data: one_input(data, Path(scratch)))
        atheris.Fuzz()
