// The mention pattern (site profile §5). It is parsed by that grammar and written out for RE2,
// which matches in linear time. Each character becomes an explicit class, so RE2's own flags and
// Unicode tables decide nothing.
import { RE2JS } from "re2js";
import { WHITE_SPACE_RANGES } from "../common/text.js";
import { asRe2Class, complement, inAnyCase } from "./ranges.js";

const MAX_WEIGHT = 1000;
const MAX_REMEMBERED = 256;
const SETS = {
  d: [[0x30, 0x39]],
  s: WHITE_SPACE_RANGES,
  w: [
    [0x30, 0x39],
    [0x41, 0x5a],
    [0x5f, 0x5f],
    [0x61, 0x7a],
  ],
};
const CONTROLS = { a: 7, f: 12, n: 10, r: 13, t: 9, v: 11 };

const FLAGS = /\(\?([ims]+)\)/y;
const PLACE = /[$^]|\\[AbB]/y;
const REPEAT = /([*+?]|\{(0|[1-9]\d*)(?:,(0|[1-9]\d*)?)?\})\??/y;
const RESERVED = new RegExp(String.raw`[()[]|${REPEAT.source}|\{,\d*\}`, "y");
const GROUP = /\((?:\?P<((?!\d)(?:\w|[^\0-\x7f])+)>|\?([ims]*)(?:-([ims]+))?:)?/uy;
const DASH = /-(?!\])/y;
const POSIX = /\[:(?:\\(?!:\])[^]|\\(?=:\])|(?!:\])[^\]\\])*:\]/y;
const SET = /\\([dsw])/iy;
const CHARACTER =
  /\\x([\dA-Fa-f]{2})|\\(0[0-7]{0,2})|\\([afnrtv])|\\(?![\dA-Za-z])([\0-\x7f])|[^\\]/uy;

class NotInSyntax extends Error {}

const compiled = new Map();

// Gives something with a `test`, or null for a pattern that is not in the syntax.
export function compilePattern(source) {
  if (compiled.size > MAX_REMEMBERED) compiled.clear();
  if (!compiled.has(source)) {
    try {
      compiled.set(source, RE2JS.compile(new Translator(source).pattern()));
    } catch (error) {
      if (!(error instanceof NotInSyntax)) throw error;
      compiled.set(source, null);
    }
  }
  return compiled.get(source);
}

function need(found) {
  if (!found) throw new NotInSyntax();
  return found;
}

// One method for each rule of the grammar. `flags` is a string of the letters that are on.
class Translator {
  #source;
  #position = 0;
  #names = new Set();

  constructor(source) {
    this.#source = source;
  }

  #peek(token) {
    token.lastIndex = this.#position;
    return token.exec(this.#source);
  }

  #take(token) {
    const match = this.#peek(token);
    if (match) this.#position = token.lastIndex;
    return match;
  }

  pattern() {
    let flags = "i";
    while (this.#peek(FLAGS)) flags += this.#take(FLAGS)[1];
    const { text } = this.#choice(flags);
    need(this.#peek(/$/y));
    return text;
  }

  #choice(flags) {
    const whole = { text: "", weight: 1 };
    while (!this.#peek(/\)|$/y)) {
      if (this.#take(/\|/y)) whole.text += "|";
      else if (this.#peek(PLACE)) whole.text += this.#place(flags);
      else {
        const { text, weight } = this.#repeat(this.#atom(flags));
        whole.text += text;
        whole.weight = Math.max(whole.weight, weight);
      }
    }
    return whole;
  }

  #place(flags) {
    const [place] = this.#take(PLACE);
    if (place === "^") return flags.includes("m") ? "(?m:^)" : "\\A";
    if (place === "$") return flags.includes("m") ? "(?:\\n\\z|(?m:$))" : "(?:\\n?\\z)";
    return place;
  }

  #repeat(atom) {
    const [, repeat = "", least = 0, last = least] = this.#take(REPEAT) ?? [];
    const weight = Math.max(Number(last), 1) * atom.weight;
    need(Number(least) <= Number(last) && weight <= MAX_WEIGHT);
    return { text: atom.text + repeat, weight };
  }

  #atom(flags) {
    if (this.#peek(GROUP)) return this.#group(flags);
    return { text: asRe2Class(this.#oneCharacter(flags)), weight: 1 };
  }

  #group(flags) {
    const [, name, on = "", off = ""] = this.#take(GROUP);
    need(!this.#names.has(name) && ![...on].some((flag) => off.includes(flag)));
    if (name) this.#names.add(name);
    const inside = [...flags, ...on].filter((flag) => !off.includes(flag)).join("");
    const { text, weight } = this.#choice(inside);
    need(this.#take(/\)/y));
    return { text: `(?:${text})`, weight };
  }

  #oneCharacter(flags) {
    if (this.#take(/\[/y)) return this.#class(flags);
    if (this.#take(/\./y)) return complement(flags.includes("s") ? [] : [[10, 10]]);
    if (this.#peek(SET)) return this.#set(flags);
    need(!this.#peek(RESERVED));
    const code = this.#character();
    return cased([[code, code]], flags);
  }

  #class(flags) {
    const isNegated = this.#take(/\^/y);
    const ranges = [];
    do ranges.push(...this.#member(flags));
    while (!this.#take(/\]/y));
    return isNegated ? complement(ranges) : ranges;
  }

  #member(flags) {
    need(!this.#peek(POSIX));
    if (this.#peek(SET)) {
      const ranges = this.#set(flags);
      need(!this.#peek(DASH));
      return ranges;
    }
    const low = this.#character();
    const high = this.#take(DASH) ? this.#character() : low;
    need(low <= high);
    return cased([[low, high]], flags);
  }

  #set(flags) {
    const [, letter] = this.#take(SET);
    const ranges = cased(SETS[letter.toLowerCase()], flags);
    return letter in SETS ? ranges : complement(ranges);
  }

  #character() {
    const [written, hex, octal, control, escaped] = need(this.#take(CHARACTER));
    if (hex) return parseInt(hex, 16);
    if (octal) return parseInt(octal, 8);
    return control ? CONTROLS[control] : (escaped ?? written).codePointAt(0);
  }
}

function cased(ranges, flags) {
  return flags.includes("i") ? ranges.flatMap(inAnyCase) : ranges;
}
