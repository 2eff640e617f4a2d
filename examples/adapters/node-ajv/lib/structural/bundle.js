// A family's bundle, compiled by Ajv.
import Ajv from "ajv/dist/2020.js";

export class Bundle {
  #ajv = new Ajv({
    allErrors: true,
    // Otherwise every object would seem to have a field called "constructor".
    ownProperties: true,
    // A `then` may narrow a field whose type is stated elsewhere, which this option objects to.
    strictTypes: false,
    // NaN is a number, and keeps to no bound (core §5.1).
    strictNumbers: false,
  });
  #conditions = new Map();

  constructor(schema) {
    this.schema = schema;
    this.#ajv.addSchema(schema);
  }

  failures(value) {
    const validate = this.#ajv.getSchema(this.schema.$id);
    return validate(withoutInfinities(value)) ? [] : validate.errors;
  }

  // Whether one subschema, such as an `if`, accepts the value.
  accepts(subschema, value) {
    if (!this.#conditions.has(subschema)) {
      const { $defs } = this.schema;
      this.#conditions.set(subschema, this.#ajv.compile({ ...subschema, $defs }));
    }
    return this.#conditions.get(subschema)(value);
  }

  // A bundle is self-contained, so each reference is a pointer into it.
  resolve(reference) {
    return reference.split("/").slice(1).reduce((schema, key) => schema[key], this.schema);
  }
}

// Ajv takes an infinity for an integer, so a very large fraction stands in for it.
function withoutInfinities(value) {
  if (value === Infinity || value === -Infinity) return Math.sign(value) * (2 ** 51 + 0.5);
  if (value === null || typeof value !== "object") return value;
  if (Array.isArray(value)) return value.map(withoutInfinities);
  return Object.fromEntries(
    Object.entries(value).map(([key, field]) => [key, withoutInfinities(field)]),
  );
}
