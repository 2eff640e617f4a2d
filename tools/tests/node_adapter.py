"""Puts the same files to the Node validator and to the reference."""

import json
import subprocess

import pytest

from support import COMPUTESPEC, REPOSITORY, program

FOLDER = REPOSITORY / "examples" / "adapters" / "node-ajv"


def node_adapter():
    if not (FOLDER / "node_modules").is_dir():
        pytest.skip("the Node packages are not installed; .ci/install installs them")
    return [program("node"), str(FOLDER / "adapter.js")]


def disagreements(family, texts, folder):
    """The texts on which the two differ in a diagnostic or in the effective value."""
    requests = [{"op": "hello", "protocol": 1}]
    for number, text in enumerate(texts):
        path = folder / f"{number}.yaml"
        path.write_bytes(text.encode())
        request = {"op": "validate", "id": str(number), "family": family, "document": str(path)}
        requests.append({**request, "root": None})
    ours, nodes = _answers([*COMPUTESPEC, "adapter"], requests), _answers(node_adapter(), requests)
    compared = zip(texts, ours, nodes, strict=True)
    return [(text[:80], our, node) for text, our, node in compared if our != node]


def diagnostics_of(family, document, root):
    """The set of (code, pointer) that the Node validator gives one document of a tree."""
    request = {"op": "validate", "id": "1", "family": family, "document": str(document)}
    requests = [{"op": "hello", "protocol": 1}, {**request, "root": str(root)}]
    [(diagnostics, _)] = _answers(node_adapter(), requests)
    return diagnostics


def _answers(command, requests):
    lines = "".join(f"{json.dumps(request)}\n" for request in requests).encode()
    done = subprocess.run(command, input=lines, stdout=subprocess.PIPE, check=True, timeout=600)
    _, *replies = map(json.loads, done.stdout.splitlines())
    return [
        ({(each["code"], each["path"]) for each in reply["diagnostics"]}, reply.get("effective"))
        for reply in replies
    ]
