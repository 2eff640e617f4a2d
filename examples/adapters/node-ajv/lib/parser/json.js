// The JSON profile (core §4.5). JSON.parse decides what is well formed, but it hides repeated
// keys and the spelling of numbers, so the value is built from the tokens.
import { mappingOf } from "../values.js";
import { MAX_DEPTH, MAX_SCALAR_BYTES, Refusal } from "./limits.js";
import { resolve } from "./scalars.js";

export function readJson(text, faults) {
  try {
    JSON.parse(text);
  } catch {
    throw new Refusal("ERR_INVALID_JSON");
  }
  const tokens = tokensOf(text);
  const next = () => tokens.next().value;

  function build(token, depth) {
    if (depth > MAX_DEPTH) throw new Refusal("ERR_DEPTH_EXCEEDED");
    if (token === "[") {
      const items = [];
      while ((token = next()) !== "]") items.push(build(token, depth + 1));
      return items;
    }
    if (token === "{") {
      const entries = new Map();
      while ((token = next()) !== "}") {
        const key = unquote(token);
        if (entries.has(key)) faults.add("ERR_DUPLICATE_KEY");
        entries.set(key, build(next(), depth + 1));
      }
      return mappingOf(entries);
    }
    if (token.startsWith('"')) return unquote(token);
    if (token.length > MAX_SCALAR_BYTES) faults.add("ERR_SCALAR_TOO_LONG");
    return resolve(token).value;
  }
  return build(next(), 0);
}

// One pattern for a whole string would overflow the stack on millions of escapes.
function* tokensOf(text) {
  let opening = null;
  for (const { 0: piece, index } of text.matchAll(/\\.|["[\]{}]|[-+.\w]+/g)) {
    if (opening === null) {
      if (piece === '"') opening = index;
      else yield piece;
    } else if (piece === '"') {
      yield text.slice(opening, index + 1);
      opening = null;
    }
  }
}

function unquote(token) {
  const text = JSON.parse(token);
  if (!text.isWellFormed()) throw new Refusal("ERR_INVALID_JSON");
  return text;
}
