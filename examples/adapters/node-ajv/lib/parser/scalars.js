// What a plain scalar means (core §4.2).
import { MAX_SCALAR_BYTES } from "./limits.js";

const NULL = /^(~|null|Null|NULL|)$/;
const BOOLEAN = /^(true|True|TRUE|false|False|FALSE)$/;
const INTEGER = /^([-+]?[0-9]+|0o[0-7]+|0x[0-9a-fA-F]+)$/;
const FLOAT = /^[-+]?(\.[0-9]+|[0-9]+(\.[0-9]*)?)([eE][-+]?[0-9]+)?$/;
const INFINITY = /^[-+]?\.(inf|Inf|INF)$/;
const NAN = /^\.(nan|NaN|NAN)$/;

export function resolve(text) {
  const as = (type, value) => ({ type, value, text });
  if (NULL.test(text)) return as("null", null);
  if (BOOLEAN.test(text)) return as("bool", /^t/i.test(text));
  if (INTEGER.test(text)) return as("int", exactly(text));
  if (FLOAT.test(text)) return as("float", Number(text));
  if (INFINITY.test(text)) return as("float", text.startsWith("-") ? -Infinity : Infinity);
  if (NAN.test(text)) return as("float", NaN);
  return string(text);
}

export function string(text) {
  return { type: "str", value: text, text };
}

export function isNumber({ type }) {
  return type === "int" || type === "float";
}

// A number that is too long is refused whatever its value, and BigInt would take minutes over it.
function exactly(text) {
  const number = Number(text);
  return Number.isSafeInteger(number) || text.length > MAX_SCALAR_BYTES ? number : BigInt(text);
}
