// The adapter protocol (conformance §5): one JSON request a line in, one reply a line out.
// usage: node adapter.js [BUNDLES], where BUNDLES is a copy of schemas/dist.
import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { FAMILIES } from "./lib/families.js";
import { Root } from "./lib/semantic/common/root.js";
import { Validator } from "./lib/validator.js";
import { toJson } from "./lib/values.js";

const { name, version } = JSON.parse(readFileSync(new URL("package.json", import.meta.url)));
const bundles = process.argv[2] ?? fileURLToPath(new URL("../../../schemas/dist", import.meta.url));
const validator = new Validator(bundles);

function reply({ op, id, family, specVersion = "v1", document, root }) {
  if (op === "hello") {
    const families = Object.keys(FAMILIES);
    return { protocol: 1, name, version, families, profile: "offline", effective: true };
  }
  const label = `${family}/${specVersion}`;
  if (!Object.hasOwn(FAMILIES, label)) return { id, unsupported: `${label} is not known` };
  const { isValid, value, diagnostics, deferred } = validator.judge(label, {
    path: document,
    root: root ? new Root(root) : null,
  });
  const effective = isValid ? validator.effective(label, value) : undefined;
  return { id, diagnostics, deferred, effective };
}

createInterface({ input: process.stdin }).on("line", (line) => {
  process.stdout.write(`${toJson(reply(JSON.parse(line)))}\n`);
});
