// From YAML text to the first document's nodes (core §4.1). Every scalar is left as text.
// The library does the parsing; the rest is where it reads YAML otherwise than the core does.
import { Composer, CST, Lexer, Parser } from "yaml";
import { MAX_DEPTH, Refusal } from "./limits.js";

const NEVER_ALLOWED = /[\x00-\x08\x0b\x0c\x0e-\x1f]/;
const ONLY_IN_QUOTES = /[\x7f-\x84\x86-\x9f\ufeff\ufffe\uffff]/;
// The profiles judge keys and tags, so the library is told to leave both alone.
const OPTIONS = { schema: "failsafe", resolveKnownTags: false, merge: false, uniqueKeys: false };

export function illFormed() {
  return new Refusal("ERR_INVALID_YAML");
}

export function firstDocument(text, faults) {
  if (NEVER_ALLOWED.test(text)) throw illFormed();
  const lines = text.replace(/\r\n?/g, "\n");
  const source = lines.endsWith("\n") ? lines : `${lines}\n`;
  const [first, second] = new Composer(OPTIONS).compose(documents(parse(lexemes(source))));
  if (!first || first.errors.length > 0) throw illFormed();
  if (second) faults.add("ERR_MULTIPLE_DOCUMENTS");
  return first.contents;
}

// The library joins escapes without asking whether they make whole characters.
export function textOf(scalar) {
  if (!scalar.source.isWellFormed()) throw illFormed();
  return scalar.source;
}

function* lexemes(source) {
  const handles = new Set();
  let previous;
  for (const lexeme of new Lexer().lex(source)) {
    const type = previous === CST.SCALAR ? "scalar" : CST.tokenType(lexeme);
    if (!type?.endsWith("quoted-scalar") && ONLY_IN_QUOTES.test(lexeme)) throw illFormed();
    if (type === "double-quoted-scalar" && hasWideSurrogate(lexeme)) throw illFormed();
    if (type === "directive-line") handles.add(lexeme.match(/^%TAG\s+(\S+)/)?.[1]);
    yield type === "tag" && isUnresolved(lexeme, handles) ? "!<unresolved>" : lexeme;
    previous = lexeme;
  }
}

function hasWideSurrogate(quoted) {
  return /\\U0000[Dd][89A-Fa-f]/.test(quoted.replaceAll("\\\\", ""));
}

// These are well formed and in no profile, but the library would refuse or decode them.
function isUnresolved(tag, handles) {
  const handle = tag.match(/^![\w-]+!(?=.)/)?.[0];
  return (handle && !handles.has(handle)) || tag === "!<!>" || /%[0-9A-Fa-f]{2}/.test(tag);
}

function* parse(lexemes) {
  const parser = new Parser();
  for (const lexeme of lexemes) {
    yield* parser.next(lexeme);
    // The library recurses, so stop a file that is far too deep. The readers count exactly.
    if (parser.stack.length > 2 * MAX_DEPTH) throw new Refusal("ERR_DEPTH_EXCEEDED");
  }
  yield* parser.end();
}

// Drops the empty document that the library makes of a `...` alone, and checks the directives.
function* documents(tokens) {
  let directives = [];
  let isBlank = false;
  for (const token of tokens) {
    if (token.type === "directive") directives.push(token.source);
    if (token.type === "document") {
      if (directives.filter((line) => /^%YAML\s/.test(line)).length > 1) throw illFormed();
      isBlank = directives.length === 0 && !token.value && token.start.every(isFiller);
      directives = [];
    }
    const isDropped =
      isBlank &&
      (token.type === "document" || (token.type === "doc-end" && (token.end ?? []).every(isFiller)));
    if (!isDropped) yield token;
  }
  if (directives.length > 0) throw illFormed();
}

function isFiller({ type }) {
  return type === "space" || type === "newline" || type === "comment";
}
