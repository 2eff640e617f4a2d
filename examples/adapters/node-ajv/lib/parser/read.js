// The parser phase (core §4): from bytes to a value, or to the codes of their faults.
import { isUtf8 } from "node:buffer";
import { readJson } from "./json.js";
import { MAX_FILE_BYTES, Refusal } from "./limits.js";
import { readOpen } from "./open.js";
import { readStrict } from "./strict.js";

const READERS = { strict: readStrict, open: readOpen, json: readJson };

export function read(bytes, profile) {
  const faults = new Set();
  try {
    if (bytes.length > MAX_FILE_BYTES[profile]) throw new Refusal("ERR_DOCUMENT_TOO_LARGE");
    if (!isUtf8(bytes)) {
      throw new Refusal(profile === "json" ? "ERR_INVALID_JSON" : "ERR_INVALID_YAML");
    }
    // TextDecoder drops one leading byte order mark.
    return { value: READERS[profile](new TextDecoder().decode(bytes), faults), faults };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { faults: new Set([error.code]) };
  }
}
