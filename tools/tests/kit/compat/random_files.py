"""Writes a random schema in any draft and over several files, and reads it back without us."""

import json
import posixpath
import re
from decimal import Decimal
from urllib.parse import quote

import jsonschema
import jsonschema_rs
import referencing.jsonschema

from computespec.kit.base import pointers
from computespec.kit.schemas.solver.evaluation import identity
from computespec.kit.schemas.subschemas import map_children

DIALECTS = {
    4: "http://json-schema.org/draft-04/schema#",
    6: "http://json-schema.org/draft-06/schema#",
    7: "http://json-schema.org/draft-07/schema#",
    2019: "https://json-schema.org/draft/2019-09/schema",
    2020: "https://json-schema.org/draft/2020-12/schema",
}
SCHEME = "tag"
BASES = ("https://example.org/v1/", f"{SCHEME}://example.org/")
# They collide as soon as anything is escaped, folded or dropped.
NAMES = ["a.b", "a-b", "a_b", "a b", "a/b", "a~1b", "a%20b", "A.B", "P<a>", "P_a_", "é", "main"]
# A float rounds the one to the other.
LARGE = {2: Decimal("9007199254740992.0"), 4: Decimal("9007199254740993.0")}
LARGE_VALUES = [2**53, 2**53 + 1]
_BOUNDS = ("minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum")


class Scattered:
    """What it writes need not mean what the schema did. The engines are the judges of that."""

    def __init__(self, rng, schema):
        self._rng = rng
        self.draft = rng.choice(list(DIALECTS))
        self.base = rng.choice(BASES)
        self._bounds = LARGE if rng.random() < 0.3 else {}
        self._id = "id" if self.draft == 4 else "$id"
        self._names = rng.sample(NAMES, len(NAMES))
        self._definitions = {}
        self.files = {}
        for name in "xy":
            self._definitions[name] = self._written(schema["$defs"][name], "main.json")
        root = self._written({"allOf": schema.get("allOf", [True])}, "main.json")
        container = "definitions" if self.draft < 2019 else "$defs"
        self._file("main.json", root | {container: self._definitions})

    def texts(self):
        def spelt(schema):
            text = json.dumps(schema, default=lambda number: f"<{number}>")
            return re.sub(r'"<([0-9.]+)>"', r"\1", text)

        return {name: spelt(schema) for name, schema in self.files.items()}

    def engines(self):
        """python-jsonschema and jsonschema-rs, each resolving the references by itself."""
        known = [(self.base + name, schema) for name, schema in self.files.items()]
        main = self.files["main.json"]
        registry = referencing.Registry().with_contents(known).crawl()
        slow = jsonschema.validators.validator_for(main)(main, registry=registry)
        fast = jsonschema_rs.validator_for(main, registry=jsonschema_rs.Registry(known))
        return fast.is_valid, slow.is_valid

    def _file(self, name, schema):
        self.files[name] = {"$schema": DIALECTS[self.draft], **self._resource(name, schema)}

    def _resource(self, name, schema):
        anchors = {2019: {"$recursiveAnchor": True}, 2020: {"$dynamicAnchor": "top"}}
        return {self._id: self.base + name, **anchors.get(self.draft, {}), **schema}

    def _address(self, name, here):
        if name == here:
            return ""
        relative = posixpath.relpath(name, posixpath.dirname(here) or ".")
        return self._rng.choice([self.base + name, relative, f"./x/../{relative}"])

    def _definition(self, name, here):
        pointer = pointers.join("", "definitions" if self.draft < 2019 else "$defs", name)
        return f"{self._address('main.json', here)}#{quote(pointer)}"

    def _moved(self, node, here):
        if not self._names or self._rng.random() < 0.65:
            return self._written(node, here)
        name, how = self._names.pop(), self._rng.choice(["named", "anchored", "nested", "file"])
        number = len(self._names)
        home = f"f{number}/item.json" if how in ("nested", "file") else "main.json"
        body = {"allOf": [self._written(node, home)]}
        if how == "file":
            self._file(home, body)
        elif how == "nested":
            self._definitions[name] = self._resource(home, body) | {self._id: home}
        elif how == "anchored":
            anchor = {self._id: f"#n{number}"} if self.draft < 2019 else {"$anchor": f"n{number}"}
            self._definitions[name] = anchor | body
            return {"$ref": f"{self._address(home, here)}#n{number}"}
        else:
            self._definitions[name] = body
            return {"$ref": self._definition(name, here)}
        return {"$ref": self._address(home, here)}

    def _written(self, node, here):
        if isinstance(node, bool):
            return node if self.draft > 4 else {} if node else {"not": {}}
        written = {}
        for keyword, value in node.items():
            written[keyword] = map_children(keyword, value, lambda _, e: self._moved(e, here))
            if keyword in _BOUNDS:
                written[keyword] = self._bounds.get(value, value)
        if reference := written.pop("$ref", None):
            written |= self._reference(reference, here)
        return self._in_its_draft(written)

    def _reference(self, reference, here):
        if reference != "#":
            return {"$ref": self._definition(reference[-1], here)}
        dynamic = {2019: {"$recursiveRef": "#"}, 2020: {"$dynamicRef": "#top"}}
        return dynamic.get(self.draft, {"$ref": self._address("main.json", here) + "#"})

    def _in_its_draft(self, node):
        if node.get("required") == []:
            del node["required"]
        if "enum" in node:
            node["enum"] = list({identity(each): each for each in node["enum"]}.values())
        if self.draft < 2020 and "prefixItems" in node:
            if "items" in node:
                node["additionalItems"] = node["items"]
            node["items"] = node.pop("prefixItems")
        for keyword in ("dependentRequired", "dependentSchemas") if self.draft < 2019 else ():
            if keyword in node:
                # One kind at a time, since `referencing` fails on a mixture.
                node["dependencies"] = node.pop(keyword)
        for flag, bound in zip(_BOUNDS[2:], _BOUNDS[:2], strict=True):
            if self.draft == 4 and flag in node:
                node[bound], node[flag] = node[flag], True
        return node
