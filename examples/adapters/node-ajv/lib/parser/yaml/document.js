// From YAML text to the nodes of its first document (core §4.1, YAML 1.2.2 §9), with every scalar
// left as text. The libraries for Node each misjudge some indentation, tabs or keys, and a second
// opinion on well-formedness has to be exact, so this folder follows the grammar itself.
import { readBlockNode } from "./block.js";
import { Cursor, isBlank, need } from "./cursor.js";
import { HANDLE } from "./nodes.js";

const NEVER_ALLOWED = /[\x00-\x08\x0b\x0c\x0e-\x1f]/;
const ONLY_IN_QUOTES = /[\x7f-\x84\x86-\x9f\ufeff\ufffe\uffff]/g;
const START = /---(?=[ \t\n])/y;
const END = /\.\.\.(?=[ \t\n])/y;
const YAML_DIRECTIVE = /%YAML[ \t]+\d+\.\d+/y;
const TAG_DIRECTIVE = new RegExp(String.raw`%TAG[ \t]+(${HANDLE})[ \t]+([^ \t\n]+)`, "y");
const OTHER_DIRECTIVE = /%(?!(?:YAML|TAG)[ \t\n])[^ \t\n][^\n]*/y;

export function firstDocument(text, faults) {
  need(!NEVER_ALLOWED.test(text));
  const lines = text.replace(/\r\n?/g, "\n");
  const cursor = new Cursor(lines.endsWith("\n") ? lines : `${lines}\n`);
  cursor.nextLine();
  const isExplicit = readPrefix(cursor);
  need(isExplicit || cursor.indent >= 0);
  const isOnNewLine = !isExplicit || cursor.separate();
  const root = readBlockNode(cursor, { indent: -1, isMapping: false }, { isOnNewLine });
  need(cursor.indent < 0);

  const hasSecond = readPrefix(cursor) || cursor.indent >= 0;
  checkCharacters(cursor);
  if (hasSecond) faults.add("ERR_MULTIPLE_DOCUMENTS");
  return root;
}

// Passes any `...` markers and directives, and says whether a `---` then starts a document.
function readPrefix(cursor) {
  while (cursor.indent < 0 && cursor.take(END)) need(cursor.separate());
  const declared = new Set();
  while (isAtDirective(cursor)) {
    const subject = readDirective(cursor);
    need(!declared.has(subject) && cursor.separate());
    declared.add(subject);
  }
  const isExplicit = cursor.indent < 0 && cursor.take(START) !== null;
  need(isExplicit || declared.size === 0);
  return isExplicit;
}

// A `%` with no name is no directive, so after a `...` it starts a second document.
function isAtDirective(cursor) {
  const isAtLineStart = cursor.indent === 0 && !cursor.isTabbed;
  return isAtLineStart && cursor.peek() === "%" && !isBlank(cursor.peek(1));
}

// Gives what the directive declares, which no other of the document may.
function readDirective(cursor) {
  if (cursor.take(YAML_DIRECTIVE)) return "version";
  if (cursor.take(OTHER_DIRECTIVE)) return Symbol("unknown");
  const [, handle, prefix] = need(cursor.take(TAG_DIRECTIVE));
  cursor.handles.set(handle, prefix);
  return handle;
}

function checkCharacters({ text, position, quoted }) {
  let next = 0;
  for (const { index } of text.slice(0, position).matchAll(ONLY_IN_QUOTES)) {
    while (quoted[next]?.[1] <= index) next += 1;
    need(quoted[next]?.[0] < index);
  }
}
