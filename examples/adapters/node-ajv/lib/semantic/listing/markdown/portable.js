// The constructs that renderers read in different ways (listing §5.1), in the order of its tables.
import { isMediaPath } from "../media.js";
import { OPENS_LINK, STARTS_TAIL } from "./inlines.js";
import { normalLabel } from "./links.js";

const ODD = String.raw`\xa0\u1680\u2000-\u200a\u202f\u205f\u3000`;
const ODD_SPACE = new RegExp(`[${ODD}]`);
const SAFE = "https?:|mailto:";
const LOOKALIKE = new RegExp(
  String.raw`!\[|<(?!${SAFE})[a-z/!?]|\][(:](?![ \t\n]*<?(?:#|${SAFE}))`,
  "i",
);
const CONTROL = /[\0-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u2028\u2029\ufeff]/;
const TAG_START = new RegExp(String.raw`^</?[A-Za-z][A-Za-z\d-]*(?:[>/ \t${ODD}]|$)`, "m");
const NEAR_DEFINITION = /^\[(?:[^[\]\\]|\\[^])*(?:\\?$|\]:(?! *[^ \t\n<][^ \t\n]* +[^ \t\n"'(]))/;
const TABLE_RULE = /^(?=.*-)(?=.*\|)[-|: \t]+$/m;
const ODD_IN_TAIL = new RegExp(`[\`<[\\]\\t${ODD}]`);
const TAB_AFTER_QUOTE = /^[ \t\d+*.)-]*>[ \d+*.)>-]*\t/m;
const MAX_CONTAINERS = 9;
const MAX_PARENTHESES = 32;
const MAX_LABEL_BYTES = 999;
const MAX_OPEN_BRACKETS = 16;

export function isPortable(markdown) {
  if (isAlwaysUnportable(markdown)) return false;
  return !(LOOKALIKE.test(markdown.source) && isUnportableBesideLookalike(markdown));
}

// LIST-MD-006
function isAlwaysUnportable({ source, texts, tails, definitions }) {
  if (CONTROL.test(source) || /`{81}/.test(source)) return true;
  if (tails.some(({ destination }) => destination.split("(").length - 1 > MAX_PARENTHESES))
    return true;
  const isOdd = (label) => ODD_SPACE.test(label) || Buffer.byteLength(label) > MAX_LABEL_BYTES;
  return (
    definitions.length > 0 &&
    texts.some((text) => labelsOf(text).some(isOdd) || /\]\[[ \t\n]+\]/.test(text.plain))
  );
}

// LIST-MD-007
function isUnportableBesideLookalike(markdown) {
  const { texts, tails, definitions } = markdown;
  return (
    markdown.hasEmptyItem ||
    markdown.hasIndentedRest ||
    markdown.hasUnderlinedDefinitions ||
    markdown.depth > MAX_CONTAINERS ||
    TAB_AFTER_QUOTE.test(markdown.source) ||
    texts.some(isUnportableText) ||
    definitions.some(({ inside }) => /\n[^]/.test(inside)) ||
    tails.some(({ inside }) => ODD_IN_TAIL.test(inside)) ||
    (definitions.length > 0 && texts.some(({ plain }) => plain.includes("!["))) ||
    (definitions.some(({ destination }) => isMediaPath(destination)) && hasUnsureLabel(markdown))
  );
}

function isUnportableText({ text, plain, tails, codeSpans, definitions }) {
  const isAfter = (earlier, isFound) => earlier >= 0 && isFound(earlier);
  return (
    TAG_START.test(text) ||
    isAfter(plain.search(/<[A-Za-z/]/), (start) => ODD_SPACE.test(text.slice(start))) ||
    isAfter(plain.indexOf("["), (start) => plain.includes("](", start)) ||
    tails.some(({ end }) => text.startsWith("](", end - 1)) ||
    (codeSpans.length > 0 && plain.includes("`")) ||
    (TABLE_RULE.test(text) && codeSpans.some((span) => /\n|(?<!\\)\|/.test(span))) ||
    (definitions.length > 0 ? definitions.at(-1).end < text.length : NEAR_DEFINITION.test(text))
  );
}

function hasUnsureLabel({ texts, definitions }) {
  const defined = new Set(definitions.map(({ label }) => normalLabel(label)));
  return (
    texts.flatMap(labelsOf).some((label) => /[^\0-\x7f]/.test(label)) ||
    defined.size < definitions.length ||
    texts.flatMap(bracketedOf).some((label) => defined.has(normalLabel(label))) ||
    texts.some(({ plain }) => isTooDeep(plain))
  );
}

function isTooDeep(plain) {
  let open = 0;
  for (const character of plain) {
    if (character === "[" || character === OPENS_LINK) open += 1;
    if (character === "]" || character === STARTS_TAIL) open = Math.max(open - 1, 0);
    if (open > MAX_OPEN_BRACKETS) return true;
  }
  return false;
}

function labelsOf(text) {
  return [...text.tails.flatMap(({ label }) => label ?? []), ...bracketedOf(text)];
}

function bracketedOf({ text, plain }) {
  const pairs = plain.matchAll(/\[[^[\]]*\]/g);
  return Array.from(pairs, ({ 0: pair, index }) => text.slice(index + 1, index + pair.length - 1));
}
