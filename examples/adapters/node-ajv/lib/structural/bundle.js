// A family's bundle, compiled by Ajv.
import Ajv from "ajv/dist/2020.js";
import { equal, isCollection, isUnique, mappingOf } from "../values.js";

// From a collection that holds a stand-in to the collection as it was read.
const ORIGINALS = new WeakMap();

// Ajv's own comparison calls a mapping's "valueOf", and overlooks repeats of the wrong type.
const COMPARISONS = {
  const: (wanted, value) => equal(wanted, value),
  enum: (choices, value) => choices.some((choice) => equal(choice, value)),
  uniqueItems: (isAsked, value) =>
    !isAsked || !Array.isArray(value) || isUnique(ORIGINALS.get(value) ?? value),
};

export class Bundle {
  #ajv = new Ajv({
    allErrors: true,
    messages: false,
    // A `then` may narrow a field whose type is stated elsewhere, which this option objects to.
    strictTypes: false,
    // NaN is a number, and keeps to no bound (core §5.1).
    strictNumbers: false,
    // Compiling is most of a short run, and these four cut it by two fifths.
    meta: false,
    validateSchema: false,
    inlineRefs: false,
    code: { optimize: false },
  });
  #conditions = new Map();
  #targets = new Map();
  #validate;

  constructor(schema) {
    for (const [keyword, validate] of Object.entries(COMPARISONS)) {
      this.#ajv.removeKeyword(keyword).addKeyword({ keyword, validate, errors: false });
    }
    this.schema = schema;
    this.#validate = this.#ajv.compile(schema);
  }

  failures(value) {
    return this.#validate(withStandIns(value)) ? [] : this.#validate.errors;
  }

  // Whether one subschema, such as an `if`, accepts the value.
  accepts(subschema, value) {
    if (!this.#conditions.has(subschema)) {
      const { $defs } = this.schema;
      this.#conditions.set(subschema, this.#ajv.compile({ ...subschema, $defs }));
    }
    return this.#conditions.get(subschema)(withStandIns(value));
  }

  // A bundle is self-contained, so each reference is a pointer into it.
  resolve(reference) {
    if (!this.#targets.has(reference)) {
      const keys = reference.split("/").slice(1);
      this.#targets.set(
        reference,
        keys.reduce((schema, key) => schema[key], this.schema),
      );
    }
    return this.#targets.get(reference);
  }
}

// Ajv takes an infinity for an integer and a BigInt for no number, so a very large fraction stands
// in for the one and a very large integer for the other.
function withStandIns(value) {
  if (!needsStandIn(value)) return value;
  if (typeof value === "bigint") return value < 0 ? -Number.MAX_VALUE : Number.MAX_VALUE;
  if (typeof value === "number") return Math.sign(value) * (2 ** 51 + 0.5);
  const copy = Array.isArray(value)
    ? value.map(withStandIns)
    : mappingOf(Object.entries(value).map(([key, field]) => [key, withStandIns(field)]));
  ORIGINALS.set(copy, value);
  return copy;
}

function needsStandIn(value) {
  if (isCollection(value)) return Object.values(value).some(needsStandIn);
  return typeof value === "bigint" || value === Infinity || value === -Infinity;
}
