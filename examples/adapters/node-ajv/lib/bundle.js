// A family's bundle, compiled by Ajv.
import Ajv from "ajv/dist/2020.js";

export class Bundle {
  #ajv = new Ajv({
    allErrors: true,
    // Otherwise every object would seem to have a field called "constructor".
    ownProperties: true,
    // A `then` may narrow a field whose type is stated elsewhere, which this option objects to.
    strictTypes: false,
  });
  #conditions = new Map();

  constructor(schema) {
    this.schema = schema;
    this.#ajv.addSchema(schema);
  }

  failures(value) {
    const validate = this.#ajv.getSchema(this.schema.$id);
    return validate(value) ? [] : validate.errors;
  }

  // Whether one subschema, such as an `if`, accepts the value.
  accepts(subschema, value) {
    if (!this.#conditions.has(subschema)) {
      this.#conditions.set(subschema, this.#ajv.compile({ ...subschema, $defs: this.schema.$defs }));
    }
    return this.#conditions.get(subschema)(value);
  }

  // A bundle is self-contained, so each reference is a pointer into it.
  resolve(reference) {
    return reference.split("/").slice(1).reduce((schema, key) => schema[key], this.schema);
  }
}
