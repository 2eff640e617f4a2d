// Case and white space as the prose defines them (core §5.4, site profile §2). JavaScript's own
// toLowerCase, \s and trim each mean something else.
import common from "@unicode/unicode-15.1.0/Case_Folding/C/code-points.mjs";
import full from "@unicode/unicode-15.1.0/Case_Folding/F/code-points.mjs";
import simple from "@unicode/unicode-15.1.0/Case_Folding/S/code-points.mjs";

export const SIMPLE_FOLDING = new Map([...common, ...simple]);
const FULL_FOLDING = new Map([...common, ...full]);

export const WHITE_SPACE_RANGES = [
  [0x09, 0x0d],
  [0x1c, 0x20],
  [0x85, 0x85],
  [0xa0, 0xa0],
  [0x1680, 0x1680],
  [0x2000, 0x200a],
  [0x2028, 0x2029],
  [0x202f, 0x202f],
  [0x205f, 0x205f],
  [0x3000, 0x3000],
];
const SPACES = WHITE_SPACE_RANGES.map(([low, high]) => String.fromCodePoint(low, 0x2d, high));
const WORD = new RegExp(`[^${SPACES.join("")}]+`);
const TRIMMED = new RegExp(`[^${SPACES.join("")}](?:[^]*[^${SPACES.join("")}])?`);

export const firstWord = (text) => text.match(WORD)?.[0];
export const trimmed = (text) => text.match(TRIMMED)?.[0] ?? "";

export const asciiLower = (text) => text.replace(/[A-Z]+/g, (letters) => letters.toLowerCase());

export function fullyFolded(text) {
  return asciiLower(text).replace(/[^\0-\x7f]/gu, (character) => {
    const folded = FULL_FOLDING.get(character.codePointAt(0));
    return folded === undefined ? character : String.fromCodePoint(...[folded].flat());
  });
}
