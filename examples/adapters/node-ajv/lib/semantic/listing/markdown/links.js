// The parts of links and definitions (CommonMark §4.7, §6.3). What is read here is a tail (listing
// §5.1), whose `inside` is its source less the brackets and the `<` that belong to its form.
import { decodeHTMLStrict } from "entities";
import { lengthOf } from "../../../values.js";
import { fullyFolded } from "../../common/text.js";

const MAX_LABEL_LENGTH = 999;
export const ESCAPE = /\\[!-/:-@[-`{-~]/y;
const ENCODED = new RegExp(`${ESCAPE.source}|&(?:#x[\\da-f]{1,6}|#\\d{1,7}|[a-z][a-z\\d]*);`, "gi");
const LABEL = /\[((?:[^\\[\]]|\\[^])*)\]/y;
const SPACE = /[ \t\n]*/y;
const LINE_END = /[ \t]*(?:\n|$)/y;
const ANGLED = /<((?:[^<>\n\\]|\\[^\n])*)>/y;
const TITLE = /[ \t\n]+(?:"(?:[^"\\]|\\[^])*"|'(?:[^'\\]|\\[^])*'|\((?:[^()\\]|\\[^])*\))/y;
const CLOSING = /[ \t\n]*\)/y;

// Where a sticky pattern that matches at a position ends, or else undefined.
export function endOf(pattern, text, position) {
  pattern.lastIndex = position;
  return pattern.test(text) ? pattern.lastIndex : undefined;
}

export function normalLabel(label) {
  return fullyFolded(label)
    .split(/[ \t\n]+/)
    .filter(Boolean)
    .join(" ");
}

export function readDefinitions(text) {
  const definitions = [];
  for (let next = readDefinition(text, 0); next; next = readDefinition(text, next.end)) {
    definitions.push(next);
  }
  return definitions;
}

function readDefinition(text, start) {
  const label = readLabel(text, start);
  if (!label || text[label.end] !== ":" || normalLabel(label.text) === "") return undefined;
  const target = readDestination(text, label.end + 1);
  const end = target && !target.isAbsent && endAfterTitle(LINE_END, text, target.end);
  if (!end) return undefined;
  const inside = label.text + withoutAngle(text, label.end, end, target);
  return { kind: "definition", start, end, inside, label: label.text, destination: target.value };
}

// What follows the `]` at `start`, if it makes a link of the text that began at `textStart`.
export function readLinkTail(text, textStart, start, destinations) {
  if (text[start + 1] === "(") {
    const target = readDestination(text, start + 2);
    const end = target && endAfterTitle(CLOSING, text, target.end);
    if (end) {
      return {
        start,
        end,
        inside: withoutAngle(text, start + 1, end, target),
        destination: target.value,
      };
    }
  }
  const second = readLabel(text, start + 1);
  const label = second?.text || undefined;
  const first = readLabel(text, textStart - 1);
  const name = label ?? (first?.end === start + 1 ? first.text : "");
  const destination = destinations.get(normalLabel(name));
  if (destination === undefined) return undefined;
  return { start, end: second?.end ?? start + 1, inside: label ?? "", label, destination };
}

function readLabel(text, start) {
  const end = endOf(LABEL, text, start);
  const label = end && text.slice(start + 1, end - 1);
  return end && lengthOf(label) <= MAX_LABEL_LENGTH ? { text: label, end } : undefined;
}

function readDestination(text, position) {
  const start = endOf(SPACE, text, position);
  const isAngled = text[start] === "<";
  const end = isAngled ? endOf(ANGLED, text, start) : endOfBare(text, start);
  if (end === undefined) return undefined;
  const written = isAngled ? text.slice(start + 1, end - 1) : text.slice(start, end);
  const value = written.replace(ENCODED, (it) => (it[0] === "\\" ? it[1] : decodeHTMLStrict(it)));
  return { start, end, value, isAngled, isAbsent: end === start };
}

function endOfBare(text, start) {
  let depth = 0;
  let end = start;
  while (text[end] > " " && text[end] !== "\x7f" && (text[end] !== ")" || depth > 0)) {
    if (text[end] === "(") depth += 1;
    if (text[end] === ")") depth -= 1;
    end = (text[end] === "\\" && endOf(ESCAPE, text, end)) || end + 1;
  }
  return depth === 0 ? end : undefined;
}

function endAfterTitle(ending, text, position) {
  const titleEnd = endOf(TITLE, text, position);
  return (titleEnd && endOf(ending, text, titleEnd)) ?? endOf(ending, text, position);
}

function withoutAngle(text, from, to, { start, isAngled }) {
  return text.slice(from, start) + text.slice(isAngled ? start + 1 : start, to);
}
