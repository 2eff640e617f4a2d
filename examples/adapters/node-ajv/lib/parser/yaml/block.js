// Block style (YAML 1.2.2 §8.2). Each reader leaves the cursor at the content of the next line.
import { isBlank, need } from "./cursor.js";
import { readFlowContent } from "./flow.js";
import {
  checkImplicitKey,
  empty,
  list,
  mapping,
  readProperty,
  scalar,
  withProperties,
} from "./nodes.js";
import { readBlockScalar } from "./scalars.js";

// `parent` has the `indent` of the collection that holds the node, and says if it `isMapping`.
// Unless the cursor `isOnNewLine`, a collection can start on this line only at a given `column`.
export function readBlockNode(cursor, parent, { isOnNewLine, column }) {
  // Those of earlier lines. They are a mapping's own, where those of its first line are its key's.
  const properties = [];
  const finish = (node) => withProperties(node, properties);
  for (; ; isOnNewLine = true) {
    if (isOnNewLine) column = cursor.isTabbed || cursor.indent < 0 ? undefined : cursor.indent;
    // A list may stand at the indentation of the key that it follows.
    const isList =
      column >= parent.indent + (parent.isMapping ? 0 : 1) && cursor.isAtIndicator("-");
    if (isList) return finish(readList(cursor, column));
    if (isOnNewLine && cursor.indent <= parent.indent) return finish(empty());
    if (column !== undefined && cursor.isAtIndicator("?"))
      return finish(readMapping(cursor, column));

    const head = readHead(cursor, parent.indent);
    if (column !== undefined && cursor.isAtIndicator(":")) {
      return finish(readMapping(cursor, column, head));
    }
    properties.push(...head.properties);
    if (head.content) return need(cursor.separate()) && finish(head.content);
    if (!cursor.separate()) return finish(scalar(readBlockScalar(cursor, parent.indent), false));
  }
}

// The properties and the flow content that come next on a line, which may turn out to be a key.
function readHead(cursor, parentIndent) {
  const head = { start: cursor.position, properties: [] };
  for (let property = readProperty(cursor); property; property = readProperty(cursor)) {
    head.properties.push(property);
    need(isBlank(cursor.peek()) || cursor.isAtIndicator(":"));
    cursor.position = cursor.afterWhite(cursor.position);
  }
  head.content = readFlowContent(cursor, { indent: parentIndent + 1, depth: 0 });
  cursor.position = cursor.afterWhite(cursor.position);
  return head;
}

function readList(cursor, indent) {
  return cursor.nested(() => {
    const items = [];
    do items.push(readAfterIndicator(cursor, { indent, isMapping: false }));
    while (isAtColumn(cursor, indent) && cursor.isAtIndicator("-"));
    return list(items);
  });
}

function readMapping(cursor, indent, firstHead) {
  return cursor.nested(() => {
    const pairs = [readPair(cursor, indent, firstHead)];
    while (isAtColumn(cursor, indent)) pairs.push(readPair(cursor, indent));
    return mapping(pairs);
  });
}

function readPair(cursor, indent, head) {
  const parent = { indent, isMapping: true };
  if (!head && cursor.isAtIndicator("?")) {
    const key = readAfterIndicator(cursor, parent);
    const hasValue = isAtColumn(cursor, indent) && cursor.isAtIndicator(":");
    return [key, hasValue ? readAfterIndicator(cursor, parent) : empty()];
  }
  const { start, properties, content = empty() } = head ?? readHead(cursor, indent);
  checkImplicitKey(cursor, start);
  need(cursor.isAtIndicator(":") && cursor.eat(":"));
  const value = readBlockNode(cursor, parent, { isOnNewLine: cursor.separate() });
  return [withProperties(content, properties), value];
}

// After a `-`, a `?` or the `:` of an explicit key, spaces alone may lead to a compact collection.
function readAfterIndicator(cursor, parent) {
  const spaces = cursor.spacesAt(cursor.position + 1);
  cursor.position += 1 + spaces;
  const column = cursor.peek() === "\t" ? undefined : parent.indent + 1 + spaces;
  return readBlockNode(cursor, parent, { isOnNewLine: cursor.separate(), column });
}

function isAtColumn(cursor, indent) {
  return cursor.indent === indent && !cursor.isTabbed;
}
