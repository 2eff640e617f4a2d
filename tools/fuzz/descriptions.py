"""Judges a listing with an arbitrary description. The scanner may find faults, but never break.

It needs atheris: tools/run python tools/fuzz/descriptions.py -max_total_time=600 -timeout=5
"""

import json
import sys

import atheris

with atheris.instrument_imports(include=["computespec"]):
    import computespec.compute.families.listing.markdown.blocks  # noqa: F401
    from computespec.kit.base.trees import DISK, Memory
    from computespec.kit.engine.examples import minimal_example
    from computespec.kit.engine.locating import installed
    from computespec.kit.engine.pipeline import examine

FAMILY = installed().family("listing/v1")
LISTING = examine(FAMILY, DISK, str(minimal_example(FAMILY))).value


def one_input(data: bytes) -> None:
    # Nothing that comes before can hide an unindented HTML block, short of an open fence.
    text = data.decode("utf-8", "replace")
    LISTING["spec"]["description"] = f"{text}\n\n<div>"
    tree = Memory({"/listing": json.dumps(LISTING).encode()})
    codes = {each["code"] for each in examine(FAMILY, tree, "/listing").result["diagnostics"]}
    assert "ERR_RAW_HTML" in codes or "```" in text or "~~~" in text


if __name__ == "__main__":
    atheris.Setup(sys.argv, one_input)
    atheris.Fuzz()
