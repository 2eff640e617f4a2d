// Sets of code points, as lists of [low, high].
import { SIMPLE_FOLDING } from "../common/text.js";

const LAST = 0x10ffff;

// From each character that has cases to all those with the same simple folding.
const CASES = new Map();
for (const [character, folded] of SIMPLE_FOLDING) {
  if (!CASES.has(folded)) CASES.set(folded, [folded]);
  CASES.get(folded).push(character);
  CASES.set(character, CASES.get(folded));
}
const CASED = [...CASES.keys()];

export function inAnyCase([low, high]) {
  const members = low === high ? [low] : CASED.filter((code) => low <= code && code <= high);
  const others = members.flatMap((code) => CASES.get(code) ?? []);
  const added = others.filter((code) => code < low || code > high);
  return [[low, high], ...added.map((code) => [code, code])];
}

export function complement(ranges) {
  const gaps = [];
  let next = 0;
  for (const [low, high] of ranges.toSorted(([one], [other]) => one - other)) {
    if (low > next) gaps.push([next, low - 1]);
    next = Math.max(next, high + 1);
  }
  return next <= LAST ? [...gaps, [next, LAST]] : gaps;
}

export function asRe2Class(ranges) {
  const escape = (code) => `\\x{${code.toString(16)}}`;
  if (ranges.length === 0) return `[^${escape(0)}-${escape(LAST)}]`;
  return `[${ranges.map(([low, high]) => `${escape(low)}-${escape(high)}`).join("")}]`;
}
