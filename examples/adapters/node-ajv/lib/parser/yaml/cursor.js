// A position in YAML text whose every line, the last included, ends in LF.
import { MAX_DEPTH, Refusal } from "../limits.js";

const MARKER = /(?:---|\.\.\.)[ \t\n]/y;

export function illFormed() {
  return new Refusal("ERR_INVALID_YAML");
}

export function need(found) {
  if (!found) throw illFormed();
  return found;
}

export const isWhite = (character) => character === " " || character === "\t";
export const isBlank = (character) => isWhite(character) || character === "\n";

export class Cursor {
  position = 0;
  // Of the line that `nextLine` came to: its leading spaces, or -1 where the document is over, and
  // whether a tab follows them.
  indent = -1;
  isTabbed = false;
  // From a tag's handle to its prefix.
  handles = new Map([
    ["!", "!"],
    ["!!", "tag:yaml.org,2002:"],
  ]);
  // The [start, end] of each quoted scalar.
  quoted = [];
  #depth = 0;

  constructor(text) {
    this.text = text;
  }

  peek(offset = 0) {
    return this.text[this.position + offset];
  }

  eat(character) {
    if (this.peek() !== character) return false;
    this.position += 1;
    return true;
  }

  take(sticky) {
    sticky.lastIndex = this.position;
    const match = sticky.exec(this.text);
    if (match) this.position = sticky.lastIndex;
    return match;
  }

  isAtIndicator(character) {
    return this.peek() === character && isBlank(this.peek(1));
  }

  isMarker(lineStart) {
    MARKER.lastIndex = lineStart;
    return MARKER.test(this.text);
  }

  spacesAt(position) {
    let end = position;
    while (this.text[end] === " ") end += 1;
    return end - position;
  }

  afterWhite(position) {
    let end = position;
    while (isWhite(this.text[end])) end += 1;
    return end;
  }

  // Passes white space and any comment. If that ends the line, goes on to the next with content.
  separate() {
    this.position = this.afterWhite(this.position);
    if (this.peek() === "#" && isWhite(this.peek(-1))) {
      this.position = this.text.indexOf("\n", this.position);
    }
    if (!this.eat("\n")) return false;
    this.nextLine();
    return true;
  }

  // From the start of a line to the first content, past blank lines and comments.
  nextLine() {
    let start = this.position;
    this.position = this.afterWhite(start);
    while (this.peek() === "\n" || this.peek() === "#") {
      start = this.text.indexOf("\n", this.position) + 1;
      this.position = this.afterWhite(start);
    }
    const spaces = this.spacesAt(start);
    this.isTabbed = start + spaces < this.position;
    this.indent = this.peek() === undefined || this.isMarker(start) ? -1 : spaces;
  }

  // Stops a file that is far too deep for the stack. The profiles count exactly.
  nested(read) {
    this.#depth += 1;
    if (this.#depth > 2 * MAX_DEPTH) throw new Refusal("ERR_DEPTH_EXCEEDED");
    const node = read();
    this.#depth -= 1;
    return node;
  }
}
