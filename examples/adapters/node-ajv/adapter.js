// The adapter protocol (conformance §5): one JSON request a line in, one reply a line out.
// usage: node adapter.js [BUNDLES], where BUNDLES is a copy of schemas/dist.
import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { FAMILIES } from "./lib/families.js";
import { createValidator } from "./lib/validator.js";

const { name, version } = JSON.parse(readFileSync(new URL("package.json", import.meta.url)));
const bundles = process.argv[2] ?? fileURLToPath(new URL("../../../schemas/dist", import.meta.url));
const validate = createValidator(bundles);

function reply({ op, id, family, document, specVersion = "v1" }) {
  if (op === "hello") {
    const families = Object.keys(FAMILIES);
    return { protocol: 1, name, version, families, profile: "structural", effective: true };
  }
  if (specVersion !== "v1") return { id, unsupported: `only v1 is known, not ${specVersion}` };
  return { id, ...validate(family, readFileSync(document)) };
}

for await (const line of createInterface({ input: process.stdin })) {
  console.log(JSON.stringify(reply(JSON.parse(line))));
}
