// Value schemas and literals (component v2 §7).
import { equal, isMapping, isUnique, lengthOf, valuesOf } from "../../../values.js";

const MAX_NESTING = 16;
const MAX_COUNT = 1024;
const SURROGATE_PAIR = /\\u[dD][89abAB]\w\w\\u[dD][c-fC-F]\w\w/;
const ESCAPE = /\\u\{(\w+)\}|\\u(\w{4})|\\(.)/;
const ESCAPES = new RegExp(`${SURROGATE_PAIR.source}|${ESCAPE.source}`, "g");
const NOT_BARE = /\\u\{[\da-fA-F]+\}|\\.|\[(?:\\.|[^\]\\])*\]/g;
const QUANTIFIER = /[*+?]|\{\d+(?:,\d*)?\}/g;

const TYPES = {
  string: (value) => typeof value === "string",
  integer: Number.isInteger,
  number: (value) => typeof value === "number",
  boolean: (value) => typeof value === "boolean",
  null: (value) => value === null,
  array: Array.isArray,
  object: isMapping,
};

export const typeFits = (type, schema) =>
  type === schema.type || (type === "integer" && schema.type === "number");

// COMP-VAL-003, COMP-VAL-005, COMP-VAL-007 to COMP-VAL-009, for the input or output at a pointer.
export function* declarationFaults({ schema, sensitive }, at, literal) {
  if (!schema) return;
  const isSound = !isDefective(schema, 0);
  if (!isSound) yield ["ERR_INVALID_VALUE_SCHEMA", `${at}/schema`];
  if (!literal) return;
  if (isSound && !satisfies(literal.value, schema)) yield ["ERR_VALUE_CONSTRAINT", literal.at];
  if (sensitive) yield ["ERR_SENSITIVE_LITERAL", literal.at];
}

function isDefective({ required = [], properties, items, pattern }, depth) {
  const within = items ? [items] : valuesOf(properties);
  return (
    depth > MAX_NESTING ||
    required.some((name) => !(name in properties)) ||
    (pattern !== undefined && !(isRegularExpression(pattern) && isLinear(pattern))) ||
    within.some((schema) => isDefective(schema, depth + 1))
  );
}

function isRegularExpression(pattern) {
  try {
    return Boolean(new RegExp(pattern, "u"));
  } catch {
    return false;
  }
}

function isLinear(pattern) {
  const bare = pattern.replace(NOT_BARE, ".");
  const quantifiers = bare.match(QUANTIFIER) ?? [];
  const counts = quantifiers.join().match(/\d+/g) ?? [];
  return (
    /^[ -~]*$/.test(pattern) &&
    ![...pattern.matchAll(ESCAPES)].some(isRefusedEscape) &&
    !/[(|]/.test(bare) &&
    quantifiers.length <= (pattern.startsWith("^") ? 1 : 0) &&
    counts.every((count) => Number(count) <= MAX_COUNT)
  );
}

function isRefusedEscape([, braced, fourDigits, character = ""]) {
  const code = parseInt(braced ?? fourDigits, 16);
  return /[1-9kpPbB]/.test(character) || (code >= 0xd800 && code <= 0xdfff);
}

export function satisfies(value, schema) {
  if (!TYPES[schema.type](value)) return false;
  if (schema.enum && !schema.enum.some((member) => equal(member, value))) return false;
  const isBetween = (number, least = -Infinity, most = Infinity) =>
    least <= number && number <= most;
  switch (schema.type) {
    case "string":
      return (
        isBetween(lengthOf(value), schema.minLength, schema.maxLength) &&
        new RegExp(schema.pattern ?? "", "u").test(value)
      );
    case "integer":
    case "number":
      return (
        isBetween(value, schema.minimum, schema.maximum) &&
        value > (schema.exclusiveMinimum ?? -Infinity) &&
        value < (schema.exclusiveMaximum ?? Infinity)
      );
    case "array":
      return (
        isBetween(value.length, schema.minItems, schema.maxItems) &&
        (!schema.uniqueItems || isUnique(value)) &&
        value.every((item) => satisfies(item, schema.items))
      );
    case "object":
      return (
        (schema.required ?? []).every((name) => name in value) &&
        Object.entries(value).every(
          ([name, field]) => name in schema.properties && satisfies(field, schema.properties[name]),
        )
      );
    default:
      return true;
  }
}
