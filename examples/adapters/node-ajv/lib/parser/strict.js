// The strict profile (core §4.3).
import { canonical, mappingOf } from "../values.js";
import { MAX_DEPTH, MAX_SCALAR_BYTES, Refusal } from "./limits.js";
import { resolve } from "./scalars.js";
import { firstDocument } from "./yaml/document.js";

export function readStrict(text, faults) {
  function build(node, depth) {
    if (depth > MAX_DEPTH) throw new Refusal("ERR_DEPTH_EXCEEDED");
    if (node.anchor || node.kind === "alias") faults.add("ERR_ANCHOR_OR_ALIAS");
    if (node.tag) faults.add("ERR_EXPLICIT_TAG");
    if (node.kind === "list") return node.items.map((item) => build(item, depth + 1));
    if (node.kind === "mapping") return mapping(node, depth);
    if (node.kind === "alias") return null;
    if (Buffer.byteLength(node.text) > MAX_SCALAR_BYTES) faults.add("ERR_SCALAR_TOO_LONG");
    return node.isPlain && !node.tag ? resolve(node.text).value : node.text;
  }

  function mapping(node, depth) {
    const seen = new Set();
    const entries = node.pairs.map(([key, value]) => {
      const name = build(key, depth + 1);
      if (typeof name !== "string" && key.kind !== "alias") faults.add("ERR_NON_STRING_KEY");
      if (name === "<<") faults.add("ERR_MERGE_KEY");
      if (key.kind === "scalar") {
        const id = canonical(name);
        if (seen.has(id)) faults.add("ERR_DUPLICATE_KEY");
        seen.add(id);
      }
      return [typeof name === "string" ? name : "", build(value, depth + 1)];
    });
    return mappingOf(entries);
  }

  return build(firstDocument(text, faults), 0);
}
