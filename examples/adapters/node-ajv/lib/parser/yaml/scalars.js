// The text of a scalar in each of YAML's styles (YAML 1.2.2 §7.3, §8.1).
import { isBlank, isWhite, need } from "./cursor.js";

const INDICATORS = "-?:,[]{}#&*!|>'\"%@`";
const PLAIN_END = { block: /:[ \t\n]|[ \t]#|\n/g, flow: /:[ \t\n,[\]{}]|[ \t]#|[\n,[\]{}]/g };
const QUOTED_RUN = { '"': /[^"\\\n]*/y, "'": /[^'\n]*/y };
const ESCAPED_PAIR = /u([dD][89abAB][\dA-Fa-f]{2})\\u([dD][c-fC-F][\dA-Fa-f]{2})/y;
const HEX_ESCAPE = /x[\dA-Fa-f]{2}|u[\dA-Fa-f]{4}|U[\dA-Fa-f]{8}/y;
const ESCAPES = {
  0: "\0",
  a: "\x07",
  b: "\b",
  t: "\t",
  "\t": "\t",
  n: "\n",
  v: "\v",
  f: "\f",
  r: "\r",
  e: "\x1b",
  " ": " ",
  '"': '"',
  "/": "/",
  "\\": "\\",
  N: "\x85",
  _: "\xa0",
  L: "\u2028",
  P: "\u2029",
};
const BLOCK_HEADER = /([|>])(?:([1-9])([-+])?|([-+])([1-9])?)?(?:[ \t]+(?:#[^\n]*)?)?\n/y;

export function isPlainSafe(character, isInFlow) {
  return !isBlank(character) && !(isInFlow && ",[]{}".includes(character));
}

export function isAtPlain(cursor, isInFlow) {
  const first = cursor.peek();
  if ("-?:".includes(first)) return isPlainSafe(cursor.peek(1), isInFlow);
  return !isBlank(first) && !INDICATORS.includes(first);
}

// Here and below, `indent` is the least that a further line needs.
export function readPlain(cursor, indent, isInFlow) {
  const ending = isInFlow ? PLAIN_END.flow : PLAIN_END.block;
  let value = "";
  for (
    let line = { start: cursor.position, folded: "" };
    line;
    line = continuation(cursor, indent)
  ) {
    ending.lastIndex = line.start;
    const piece = withoutFinalWhite(cursor.text.slice(line.start, ending.exec(cursor.text).index));
    if (piece === "" || piece[0] === "#") break;
    value += line.folded + piece;
    cursor.position = line.start + piece.length;
  }
  return value;
}

export function readQuoted(cursor, indent) {
  const start = cursor.position;
  const quote = cursor.peek();
  cursor.position += 1;
  let value = "";
  for (;;) {
    const [run] = cursor.take(QUOTED_RUN[quote]);
    if (cursor.peek() === "\n") value += withoutFinalWhite(run) + goOn(cursor, indent).folded;
    else if (cursor.eat("\\")) value += run + readEscape(cursor, indent);
    else if (cursor.eat(quote) && quote === "'" && cursor.eat("'")) value += `${run}'`;
    else {
      cursor.quoted.push([start, cursor.position]);
      return value + run;
    }
  }
}

function readEscape(cursor, indent) {
  if (cursor.peek() === "\n") return goOn(cursor, indent).breaks;
  const halves = cursor.take(ESCAPED_PAIR)?.slice(1);
  if (halves) return String.fromCharCode(...halves.map((half) => parseInt(half, 16)));
  const [hex] = cursor.take(HEX_ESCAPE) ?? [];
  if (!hex) return need(ESCAPES[cursor.text[cursor.position++]]);
  const code = parseInt(hex.slice(1), 16);
  need(code < 0xd800 || (code > 0xdfff && code <= 0x10ffff));
  return String.fromCodePoint(code);
}

function goOn(cursor, indent) {
  const line = need(continuation(cursor, indent));
  cursor.position = line.start;
  return line;
}

// Where a scalar at the end of its line may go on, and what the breaks between become.
function continuation(cursor, indent) {
  let end = cursor.afterWhite(cursor.position);
  for (let breaks = ""; cursor.text[end] === "\n"; breaks += "\n") {
    const start = end + 1;
    const spaces = cursor.spacesAt(start);
    if (start === cursor.text.length || cursor.isMarker(start)) return undefined;
    if (spaces < indent && cursor.text[start + spaces] !== "\n") return undefined;
    end = cursor.afterWhite(start + spaces);
    if (cursor.text[end] !== "\n") return { start: end, breaks, folded: breaks || " " };
  }
  return undefined;
}

function withoutFinalWhite(text) {
  let end = text.length;
  while (isWhite(text[end - 1])) end -= 1;
  return text.slice(0, end);
}

// A literal or folded scalar, in a collection whose own indentation is `parentIndent`.
export function readBlockScalar(cursor, parentIndent) {
  const [, style, digit1, chomp1, chomp2, digit2] = need(cursor.take(BLOCK_HEADER));
  const digit = digit1 ?? digit2;
  // At the top of a document the digit counts from 0, and not from -1 (core §4.1).
  const indent = digit
    ? Math.max(parentIndent, 0) + Number(digit)
    : detectIndent(cursor, parentIndent);
  let value = "";
  let breaks = "";
  let previous;
  while (cursor.peek() !== undefined && !cursor.isMarker(cursor.position)) {
    const end = cursor.text.indexOf("\n", cursor.position);
    const spaces = cursor.spacesAt(cursor.position);
    if (spaces < indent && cursor.position + spaces < end) break;
    const line = cursor.text.slice(cursor.position + indent, end);
    if (line === "") breaks += "\n";
    else {
      const folds = style === ">" && previous && !isWhite(previous[0]) && !isWhite(line[0]);
      value += (folds ? breaks.slice(1) || " " : breaks) + line;
      [previous, breaks] = [line, "\n"];
    }
    cursor.position = end + 1;
  }

  // What follows may not start with a tab, even on a blank line, unless the document is over.
  const isTabbed = cursor.peek(cursor.spacesAt(cursor.position)) === "\t";
  cursor.nextLine();
  need(!isTabbed || cursor.indent < 0);
  const chomping = chomp1 ?? chomp2;
  if (chomping === "+") return value + breaks;
  return chomping === "-" || value === "" ? value : `${value}\n`;
}

// Infinity for a scalar that has only empty lines.
function detectIndent(cursor, parentIndent) {
  let longestEmpty = 0;
  for (let start = cursor.position; start < cursor.text.length && !cursor.isMarker(start);) {
    const spaces = cursor.spacesAt(start);
    if (cursor.text[start + spaces] !== "\n") {
      if (spaces <= parentIndent) break;
      need(spaces >= longestEmpty);
      return spaces;
    }
    longestEmpty = Math.max(longestEmpty, spaces);
    start += spaces + 1;
  }
  return Infinity;
}
