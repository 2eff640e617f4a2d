"""Puts the same files to the Node validator and to the reference."""

import json
import subprocess

import pytest
import yaml

from computespec.kit.conform.corpus.cases import load_corpus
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
    compared, lacking = zip(texts, ours, nodes, strict=True), _codes_it_lacks(family)
    return [
        (text[:80], our, node)
        for text, our, node in compared
        if our != node and lacking.isdisjoint(code for code, _ in our[0] - node[0])
    ]


def _codes_it_lacks(family):
    """Those of the cases in its known-failures.yaml, as for a rule that it has no twin of yet."""
    known = yaml.safe_load((FOLDER / "known-failures.yaml").read_text()) or {}
    cases = load_corpus(REPOSITORY / "conformance" / family, borrowed=True) if known else []
    return {pair.code for case in cases if case.name in known for pair in case.diagnostics}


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
