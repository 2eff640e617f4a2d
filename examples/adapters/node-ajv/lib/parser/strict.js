// The strict profile (core §4.3).
import { isAlias, isMap, isScalar, isSeq } from "yaml";
import { canonical, mappingOf } from "../values.js";
import { MAX_DEPTH, MAX_SCALAR_BYTES, Refusal } from "./limits.js";
import { resolve, string } from "./scalars.js";
import { firstDocument, textOf } from "./syntax.js";

export function readStrict(text, faults) {
  function build(node, depth) {
    if (depth > MAX_DEPTH) throw new Refusal("ERR_DEPTH_EXCEEDED");
    if (node === null) return null;
    if (node.anchor || isAlias(node)) faults.add("ERR_ANCHOR_OR_ALIAS");
    if (node.tag) faults.add("ERR_EXPLICIT_TAG");
    if (isSeq(node)) return node.items.map((item) => build(item, depth + 1));
    if (isMap(node)) return mapping(node, depth);
    if (isAlias(node)) return null;
    if (Buffer.byteLength(node.source) > MAX_SCALAR_BYTES) faults.add("ERR_SCALAR_TOO_LONG");
    return scalar(node).value;
  }

  function mapping(node, depth) {
    const seen = new Set();
    const entries = node.items.map(({ key, value }) => {
      const name = build(key, depth + 1);
      if (typeof name !== "string" && !isAlias(key)) faults.add("ERR_NON_STRING_KEY");
      if (name === "<<") faults.add("ERR_MERGE_KEY");
      if (isScalar(key)) {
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

function scalar(node) {
  return node.type === "PLAIN" && !node.tag ? resolve(textOf(node)) : string(textOf(node));
}
