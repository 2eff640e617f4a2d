// The open profile (core §4.4). An anchor is built once and its size is added at each alias, so
// nothing is expanded before the limits have been checked.
import { canonical, isMapping, lengthOf, mappingOf } from "../values.js";
import { MAX_CODE_POINTS, MAX_DEPTH, MAX_SCALAR_BYTES, MAX_VALUES, Refusal } from "./limits.js";
import { isNumber, resolve, string } from "./scalars.js";
import { illFormed } from "./yaml/cursor.js";
import { firstDocument } from "./yaml/document.js";

const tag = (name) => `tag:yaml.org,2002:${name}`;
const TYPES = ["null", "bool", "int", "float", "str", "binary", "timestamp", "merge"];
const TAGS = new Set(["!", ...[...TYPES, "seq", "map", "set", "omap", "pairs"].map(tag)]);
const UNFINISHED = Symbol("an anchor whose value is still being read");

export function readOpen(text, faults) {
  const anchors = new Map();
  const builders = { scalar, list, mapping };

  // Gives {value, values, codePoints, depth}, and for a scalar also its type and text.
  function build(node) {
    if (node.kind === "alias") {
      const built = anchors.get(node.name)?.built;
      if (built === UNFINISHED) throw new Refusal("ERR_DOCUMENT_TOO_LARGE");
      if (!built) throw illFormed();
      return { ...built, isMerge: false };
    }
    if (node.tag && !TAGS.has(node.tag)) faults.add("ERR_EXPLICIT_TAG");
    const slot = { built: UNFINISHED };
    if (node.anchor) anchors.set(node.anchor, slot);
    slot.built = builders[node.kind](node);
    return slot.built;
  }

  function scalar(node) {
    const resolved = resolveTagged(node);
    const { type, value, text } = resolved;
    if (isNumber(resolved) && text.length > MAX_SCALAR_BYTES) faults.add("ERR_SCALAR_TOO_LONG");
    const merges = node.tag ? node.tag === tag("merge") : node.isPlain;
    const codePoints = lengthOf(text);
    const isMerge = merges && text === "<<";
    return { type, value, text, isMerge, values: 1, codePoints, depth: 0 };
  }

  function list(node) {
    const items = node.items.map(build);
    return { ...measure(items, []), value: items.map(({ value }) => value) };
  }

  function mapping(node) {
    const pairs = node.pairs.map(([key, value]) => [build(key), build(value)]);
    const size = measure(
      pairs.map(([, value]) => value),
      pairs.map(([key]) => key),
    );
    const seen = new Set();
    const written = [];
    const merged = [];
    for (const [key, { value }] of pairs) {
      if (key.type === undefined) {
        faults.add("ERR_NON_STRING_KEY");
        continue;
      }
      const id = key.isMerge ? "merge" : canonical(key.value);
      if (seen.has(id)) faults.add("ERR_DUPLICATE_KEY");
      seen.add(id);
      if (key.isMerge) merged.push(mergedEntries(value));
      else written.push([key.text, value]);
    }
    const entries = new Map();
    for (const [key, value] of [written, ...merged].flat()) {
      if (!entries.has(key)) entries.set(key, value);
    }
    return { ...size, value: mappingOf(entries) };
  }

  return build(firstDocument(text, faults)).value;
}

function resolveTagged(node) {
  const { text } = node;
  if (!node.tag) return node.isPlain ? resolve(text) : string(text);
  const resolved = resolve(text);
  const fits = node.tag === tag(resolved.type) || (node.tag === tag("float") && isNumber(resolved));
  return fits ? resolved : string(text);
}

function mergedEntries(value) {
  return (Array.isArray(value) ? value : [value]).flatMap((source) => {
    if (!isMapping(source)) throw illFormed();
    return Object.entries(source);
  });
}

// The size of a collection with every alias expanded (CORE-OPEN-002, CORE-YAML-011).
function measure(members, keys) {
  const size = { values: 1, codePoints: 0, depth: 0 };
  for (const member of members) size.values += member.values;
  for (const { codePoints, depth } of [...members, ...keys]) {
    size.codePoints += codePoints;
    size.depth = Math.max(size.depth, depth + 1);
  }
  if (size.depth > MAX_DEPTH) throw new Refusal("ERR_DEPTH_EXCEEDED");
  if (size.values > MAX_VALUES || size.codePoints > MAX_CODE_POINTS) {
    throw new Refusal("ERR_DOCUMENT_TOO_LARGE");
  }
  return size;
}
