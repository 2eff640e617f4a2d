// The parser and structural phases, in order (core §2).
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Bundle } from "./structural/bundle.js";
import { withDefaults } from "./structural/effective.js";
import { FAMILIES } from "./families.js";
import { read } from "./parser/read.js";
import { structuralDiagnostics } from "./structural/diagnostics.js";

export function createValidator(folder) {
  const bundles = new Map();
  function bundleOf(family) {
    if (!bundles.has(family)) {
      const file = join(folder, family, "v1", `${family}.schema.json`);
      bundles.set(family, new Bundle(JSON.parse(readFileSync(file))));
    }
    return bundles.get(family);
  }

  return function validate(family, bytes) {
    const { value, faults } = read(bytes, FAMILIES[family].profile);
    if (faults.size > 0) {
      return { diagnostics: [...faults].map((code) => ({ code, path: "", phase: "parser" })) };
    }
    const bundle = bundleOf(family);
    const diagnostics = structuralDiagnostics(bundle.failures(value), FAMILIES[family]);
    if (diagnostics.length > 0) return { diagnostics };
    return { diagnostics, effective: withDefaults(bundle, value) };
  };
}
