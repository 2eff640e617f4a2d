// From YAML text to the first document's nodes (core §4.1). Every scalar is left as text.
import { Composer, CST, Lexer, Parser } from "yaml";
import { MAX_DEPTH, Refusal } from "./limits.js";

const NEVER_ALLOWED = /[\x00-\x08\x0b\x0c\x0e-\x1f]/;
const ONLY_IN_QUOTES = /[\x7f-\x84\x86-\x9f\ufeff\ufffe\uffff]/;
// The profiles judge keys and tags, so the library is told to leave both alone.
const OPTIONS = { schema: "failsafe", resolveKnownTags: false, merge: false, uniqueKeys: false };

export function illFormed() {
  return new Refusal("ERR_INVALID_YAML");
}

export function firstDocument(text, faults, rewriteTag = (tag) => tag) {
  if (NEVER_ALLOWED.test(text)) throw illFormed();
  const lines = text.replace(/\r\n?/g, "\n");
  const source = lines.endsWith("\n") ? lines : `${lines}\n`;
  const [first, second] = new Composer(OPTIONS).compose(tokens(source, rewriteTag));
  if (!first || first.errors.length > 0) throw illFormed();
  if (second) faults.add("ERR_MULTIPLE_DOCUMENTS");
  return first.contents;
}

// The library joins escapes without asking whether they make whole characters.
export function textOf(scalar) {
  if (!scalar.source.isWellFormed()) throw illFormed();
  return scalar.source;
}

function* tokens(source, rewriteTag) {
  const parser = new Parser();
  let previous;
  for (const lexeme of new Lexer().lex(source)) {
    const type = previous === CST.SCALAR ? "scalar" : CST.tokenType(lexeme);
    if (!type?.endsWith("quoted-scalar") && ONLY_IN_QUOTES.test(lexeme)) throw illFormed();
    yield* parser.next(type === "tag" ? rewriteTag(lexeme) : lexeme);
    // The library recurses, so stop a file that is far too deep. The readers count exactly.
    if (parser.stack.length > 2 * MAX_DEPTH) throw new Refusal("ERR_DEPTH_EXCEEDED");
    previous = lexeme;
  }
  yield* parser.end();
}
