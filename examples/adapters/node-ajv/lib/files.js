// The file system. A name need not be UTF-8, and Node would put U+FFFD for its bytes and so lose
// the file. Here each such byte becomes half of a surrogate pair, which no document can hold.
import { isUtf8 } from "node:buffer";
import fs from "node:fs";

const ESCAPED_BYTES = 0xdc00;
// A document may name a path that the system cannot even look for.
const NOTHING_THERE = ["ENOTDIR", "ENAMETOOLONG", "ELOOP", "ERR_INVALID_ARG_VALUE"];

export const bytesAt = (path) => fs.readFileSync(encoded(path));
export const sizeAt = (path) => fs.statSync(encoded(path)).size;
export const namesAt = (path) => fs.readdirSync(encoded(path), "latin1").map(decoded);

export function targetAt(path) {
  return fs.readlinkSync(encoded(path), "latin1").split("/").map(decoded).join("/");
}

// What is there, with no symlink at the end followed, or undefined.
export function entryAt(path) {
  try {
    return fs.lstatSync(encoded(path), { throwIfNoEntry: false });
  } catch (error) {
    if (NOTHING_THERE.includes(error.code)) return undefined;
    throw error;
  }
}

export function beginsWith(path, bytes) {
  const start = Buffer.alloc(bytes.length);
  const descriptor = fs.openSync(encoded(path));
  fs.readSync(descriptor, start);
  fs.closeSync(descriptor);
  return start.equals(bytes);
}

// From a name with one character for each byte.
function decoded(name) {
  const bytes = Buffer.from(name, "latin1");
  if (isUtf8(bytes)) return bytes.toString();
  return String.fromCharCode(...Array.from(bytes, (it) => (it < 0x80 ? it : ESCAPED_BYTES + it)));
}

function encoded(path) {
  if (path.isWellFormed()) return path;
  const bytesOf = (it) => Buffer.from(it.isWellFormed() ? it : [it.charCodeAt(0) - ESCAPED_BYTES]);
  return Buffer.concat(Array.from(path, bytesOf));
}
