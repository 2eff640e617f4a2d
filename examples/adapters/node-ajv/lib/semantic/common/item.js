// What a blueprint and a listing both ask of the item that holds them.
import { dirname, join } from "node:path";
import { readFile } from "../../parser/read.js";
import { equal } from "../../values.js";
import { resolve } from "./root.js";

export const isLocal = (reference) => /^\.\.?\//.test(reference);
export const isComponent = (value) => value?.kind === "COMPONENT";

// Undefined if the file fails the parser phase.
export function valueAt(place, core) {
  const { value, faults } = readFile(place, { profile: "strict", core });
  return faults.size === 0 ? value : undefined;
}

// `join` removes `.` and `..` as text, which has to come before any link is followed.
export function follow(reference, blueprintPath) {
  return resolve(join(resolve(dirname(blueprintPath)), reference));
}

// BP-ID-001, LIST-ID-001, CORE-ITEM-001
export function* slugFaults({ slug }, root) {
  if (slug !== root.name) yield ["ERR_SLUG_MISMATCH", "/metadata/slug"];
}

// BP-ID-002, LIST-ID-002
export function* versionFaults({ version }, root, siblingName) {
  const file = root.file(siblingName);
  const sibling = file && valueAt(file.place, 1);
  if (sibling !== undefined && !equal(sibling?.metadata?.version, version)) {
    yield ["ERR_VERSION_MISMATCH", "/metadata/version"];
  }
}

// An item of version 2 (core v2 §7): its faults, and the places of its component documents.
export function readItem(metadata, root) {
  const files = root.walk(/\.ya?ml$/, "media").map((place) => [place, valueAt(place, 2)]);
  const faults = [...slugFaults(metadata, root)];
  if (files.some(([, value]) => value === undefined)) faults.push(["ERR_INVALID_YAML", ""]);
  const components = files.filter(([, value]) => isComponent(value)).map(([place]) => place);
  return { faults, components };
}

export const ITEM_RULES = ["CORE-ITEM-001", "CORE-ITEM-002"];
