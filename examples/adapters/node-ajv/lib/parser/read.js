// The parser phase (core §4): from a file to a value, or to the codes of its faults.
import { isUtf8 } from "node:buffer";
import { bytesAt, sizeAt } from "../files.js";
import { isCollection } from "../values.js";
import { readJson } from "./json.js";
import { MAX_FILE_BYTES, Refusal } from "./limits.js";
import { readOpen } from "./open.js";
import { readStrict } from "./strict.js";

const READERS = { strict: readStrict, open: readOpen, json: readJson };
// It drops one leading byte order mark.
const DECODER = new TextDecoder();

export function readFile(file, { profile, core }) {
  const faults = new Set();
  try {
    if (sizeAt(file) > MAX_FILE_BYTES[profile]) throw new Refusal("ERR_DOCUMENT_TOO_LARGE");
    const bytes = bytesAt(file);
    if (!isUtf8(bytes)) throw new Refusal(encodingCode(profile, core));
    const value = READERS[profile](DECODER.decode(bytes), faults);
    if (core >= 2 && faults.size === 0 && holdsUnsafeNumber(value))
      faults.add("ERR_INVALID_NUMBER");
    return { value, faults };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { faults: new Set([error.code]) };
  }
}

function encodingCode(profile, core) {
  if (core >= 2) return "ERR_INVALID_UTF8";
  return profile === "json" ? "ERR_INVALID_JSON" : "ERR_INVALID_YAML";
}

// CORE-YAML-017
function holdsUnsafeNumber(value) {
  if (isCollection(value)) return Object.values(value).some(holdsUnsafeNumber);
  if (typeof value === "bigint") return true;
  return typeof value === "number" && !(Math.abs(value) <= Number.MAX_SAFE_INTEGER);
}
