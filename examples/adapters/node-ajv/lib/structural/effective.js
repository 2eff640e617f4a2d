// Effective values (core §5.3). Ajv's own `useDefaults` will not do: it changes the document while
// it judges it, and misses a default that stands behind a `$ref`.
export function withDefaults(bundle, value, schemas = [bundle.schema]) {
  if (value === null || typeof value !== "object" || schemas.length === 0) return value;
  const applied = schemas.flatMap((schema) => applying(bundle, schema, value));
  if (Array.isArray(value)) {
    const items = applied.flatMap((schema) => schema.items ?? []);
    return value.map((item) => withDefaults(bundle, item, items));
  }
  const entries = Object.entries(value).map(([key, field]) => {
    const fieldSchemas = applied.flatMap((schema) => schemasOfField(schema, key));
    return [key, withDefaults(bundle, field, fieldSchemas)];
  });
  const fields = applied.flatMap(({ properties = {} }) => Object.entries(properties));
  for (const [key, schema] of fields) {
    const fallback = defaultOf(bundle, schema);
    if (fallback !== undefined && !Object.hasOwn(value, key)) entries.push([key, fallback]);
  }
  return Object.fromEntries(entries);
}

// The schema, and every other that it brings to bear on the same value.
function applying(bundle, schema, value) {
  if (typeof schema !== "object") return [];
  const further = [
    schema.$ref && bundle.resolve(schema.$ref),
    ...(schema.allOf ?? []),
    schema.if && (bundle.accepts(schema.if, value) ? schema.then : schema.else),
    ...Object.entries(schema.dependentSchemas ?? {}).map(
      ([key, dependent]) => Object.hasOwn(value, key) && dependent,
    ),
  ];
  return [schema, ...further.flatMap((other) => applying(bundle, other, value))];
}

function schemasOfField({ properties = {}, patternProperties = {}, additionalProperties }, key) {
  const schemas = Object.entries(patternProperties)
    .filter(([pattern]) => new RegExp(pattern, "u").test(key))
    .map(([, schema]) => schema);
  if (Object.hasOwn(properties, key)) schemas.push(properties[key]);
  return schemas.length > 0 ? schemas : (additionalProperties ?? []);
}

function defaultOf(bundle, schema) {
  if (schema.default !== undefined || !schema.$ref) return schema.default;
  return defaultOf(bundle, bundle.resolve(schema.$ref));
}
