// Nodes, and their properties (YAML 1.2.2 §6.9). A node has a `kind`, and may have a `tag`, by its
// full name, and an `anchor`.
import { lengthOf } from "../../values.js";
import { need } from "./cursor.js";

const MAX_KEY_LENGTH = 1024;
const URI_CHARACTER = String.raw`(?:[\w#;/?:@&=+$,.!~*'()[\]-]|%[\dA-Fa-f]{2})`;
const TAG_CHARACTER = String.raw`(?![!,[\]])${URI_CHARACTER}`;
export const HANDLE = String.raw`!(?:[A-Za-z\d-]*!)?`;
const TAG = new RegExp(`!<(${URI_CHARACTER}+)>|(${HANDLE})((?:${TAG_CHARACTER})+)|!`, "y");
const NAME = /[^ \t\n,[\]{}]+/y;
// The tag of a node whose tag is well formed and has no full name.
const NAMELESS = "?";

export const scalar = (text, isPlain) => ({ kind: "scalar", text, isPlain });
export const empty = () => scalar("", true);
export const list = (items) => ({ kind: "list", items });
export const mapping = (pairs) => ({ kind: "mapping", pairs });

export function readAlias(cursor) {
  return cursor.eat("*") ? { kind: "alias", name: need(cursor.take(NAME))[0] } : undefined;
}

// One anchor or one tag, if one is next.
export function readProperty(cursor) {
  if (cursor.eat("&")) return { anchor: need(cursor.take(NAME))[0] };
  if (cursor.peek() !== "!") return undefined;
  const [, verbatim, handle, suffix] = cursor.take(TAG);
  if (verbatim) return { tag: verbatim === "!" ? NAMELESS : verbatim };
  if (!handle) return { tag: "!" };
  return { tag: cursor.handles.has(handle) ? cursor.handles.get(handle) + suffix : NAMELESS };
}

// A node has at most one of each property, and an alias has none.
export function withProperties(node, properties) {
  for (const property of properties) {
    need(node.kind !== "alias" && !(node.tag && property.tag) && !(node.anchor && property.anchor));
    Object.assign(node, property);
  }
  return node;
}

// For a key with no `?`, from its start to the `:` that is next.
export function checkImplicitKey(cursor, start) {
  const written = cursor.text.slice(start, cursor.position);
  need(!written.includes("\n") && lengthOf(written) <= MAX_KEY_LENGTH);
}
