// Flow style (YAML 1.2.2 §7). A `context` has the least `indent` that a further line needs, and the
// `depth` of flow collections around the position.
import { isBlank, need } from "./cursor.js";
import {
  checkImplicitKey,
  empty,
  list,
  mapping,
  readAlias,
  readProperty,
  scalar,
  withProperties,
} from "./nodes.js";
import { isAtPlain, isPlainSafe, readPlain, readQuoted } from "./scalars.js";

// A node less its properties, if one is next.
export function readFlowContent(cursor, context) {
  const first = cursor.peek();
  const isInFlow = context.depth > 0;
  if (first === '"' || first === "'") return scalar(readQuoted(cursor, context.indent), false);
  if (cursor.eat("[")) return list(readEntries(cursor, context, "]", readListEntry));
  if (cursor.eat("{")) return mapping(readEntries(cursor, context, "}", readMappingEntry));
  if (isAtPlain(cursor, isInFlow)) return scalar(readPlain(cursor, context.indent, isInFlow), true);
  return readAlias(cursor);
}

function readEntries(cursor, { indent, depth }, closing, readEntry) {
  const context = { indent, depth: depth + 1 };
  return cursor.nested(() => {
    const entries = [];
    separate(cursor, context);
    while (!cursor.eat(closing)) {
      entries.push(readEntry(cursor, context));
      separate(cursor, context);
      if (cursor.peek() !== closing) need(cursor.eat(","));
      separate(cursor, context);
    }
    return entries;
  });
}

function separate(cursor, { indent, depth }) {
  if (!cursor.separate()) return;
  // CORE-YAML-015
  const isLastBracket = depth === 1 && !cursor.isTabbed && "]}".includes(cursor.peek());
  need(cursor.indent >= Math.max(isLastBracket ? indent - 1 : indent, 0));
}

function readListEntry(cursor, context) {
  if (cursor.isAtIndicator("?")) return mapping([readMappingEntry(cursor, context)]);
  const start = cursor.position;
  const node = readNode(cursor, context);
  separate(cursor, context);
  if (!isAtColon(cursor, node)) return need(node);
  checkImplicitKey(cursor, start);
  return mapping([[node ?? empty(), readValue(cursor, context, node)]]);
}

function readMappingEntry(cursor, context) {
  const isExplicit = cursor.isAtIndicator("?") && cursor.eat("?");
  separate(cursor, context);
  const key = readNode(cursor, context);
  separate(cursor, context);
  if (isAtColon(cursor, key)) return [key ?? empty(), readValue(cursor, context, key)];
  need(key || isExplicit);
  return [key ?? empty(), empty()];
}

// After a key that looks like JSON, the value may touch the colon.
const isLikeJson = (node) => node && node.kind !== "alias" && !node.isPlain;

function isAtColon(cursor, key) {
  return cursor.peek() === ":" && (isLikeJson(key) || !isPlainSafe(cursor.peek(1), true));
}

function readValue(cursor, context, key) {
  cursor.eat(":");
  if (!isLikeJson(key) && !isBlank(cursor.peek())) return empty();
  separate(cursor, context);
  return readNode(cursor, context) ?? empty();
}

function readNode(cursor, context) {
  const properties = [];
  for (let property = readProperty(cursor); property; property = readProperty(cursor)) {
    properties.push(property);
    if (!isBlank(cursor.peek())) return withProperties(empty(), properties);
    separate(cursor, context);
  }
  const content = readFlowContent(cursor, context);
  return properties.length > 0 ? withProperties(content ?? empty(), properties) : content;
}
