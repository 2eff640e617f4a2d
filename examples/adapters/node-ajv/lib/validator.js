// The three offline phases, in order (core §2).
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { FAMILIES } from "./families.js";
import { readFile } from "./parser/read.js";
import { Bundle } from "./structural/bundle.js";
import { structuralDiagnostics } from "./structural/diagnostics.js";
import { withDefaults } from "./structural/effective.js";

export class Validator {
  #folder;
  #bundles = new Map();

  constructor(folder) {
    this.#folder = folder;
  }

  // `path` is the name that the document is judged under, and `file` is where its bytes are.
  judge(label, { path, file = path, root = null }) {
    const family = FAMILIES[label];
    const { value, faults } = readFile(file, family);
    if (faults.size > 0) {
      const diagnostics = [...faults].map((code) => ({ code, path: "", phase: "parser" }));
      return { isValid: false, diagnostics };
    }
    const structural = structuralDiagnostics(this.#bundle(label).failures(value), family);
    if (structural.length > 0) return { isValid: false, diagnostics: structural };

    const context = { path, root, validator: this };
    const diagnostics = Array.from(family.faults(value, context), semanticDiagnostic);
    const isValid = diagnostics.every(({ severity }) => severity === "warning");
    const deferred = family.deferred && [...family.deferred(value, context)];
    return { isValid, value, diagnostics, deferred };
  }

  effective(label, value) {
    return withDefaults(this.#bundle(label), value);
  }

  #bundle(label) {
    if (!this.#bundles.has(label)) {
      const file = join(this.#folder, label, `${label.split("/")[0]}.schema.json`);
      this.#bundles.set(label, new Bundle(JSON.parse(readFileSync(file))));
    }
    return this.#bundles.get(label);
  }
}

function semanticDiagnostic([code, path]) {
  const severity = code.startsWith("WARN_") ? "warning" : "error";
  return { code, path, phase: "semantic", severity };
}
