"""Fuzzes the settings editor: `python tools/fuzz/editor_settings.py -max_total_time=600`."""

import sys

import atheris

with atheris.instrument_imports(
    include=["computespec.kit.authoring.editors", "computespec.kit.reading.editing"]
):
    from computespec.kit.authoring.editors.settings import associate
    from computespec.kit.base.errors import ToolError

ASSOCIATIONS = {"u": ["a.yaml", "b.yaml", "c.json"]}
# Keys that the fuzzer would take long to spell, each in place of one control character.
WORDS = {1: '"yaml.schemas":', 2: '"json.schemas":', 3: '"url":', 4: '"fileMatch":', 5: '"u"'}


def one_input(data: bytes) -> None:
    text = data.decode("utf-8", "replace").translate(WORDS)
    try:
        edited = associate("settings.json", text, ASSOCIATIONS)
    except ToolError:
        return
    rest = iter(edited)
    assert all(char in rest for char in text), "some of the text was lost"
    assert associate("settings.json", edited, ASSOCIATIONS) == edited


if __name__ == "__main__":
    atheris.Setup(sys.argv, one_input)
    atheris.Fuzz()
