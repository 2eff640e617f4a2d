// A document's values, and how they are compared (core §5.1, §5.4). A mapping has no prototype, so
// "constructor" is a key like any other. An integer that is not safe as a double is a BigInt.
export function mappingOf(entries) {
  const mapping = Object.create(null);
  for (const [key, value] of entries) mapping[key] = value;
  return mapping;
}

export const NO_ENTRIES = Object.freeze(mappingOf([]));

export const isCollection = (value) => typeof value === "object" && value !== null;
export const isMapping = (value) => isCollection(value) && !Array.isArray(value);
export const isInteger = (value) => typeof value === "bigint" || Number.isInteger(value);
export const isPresent = (value) => value !== undefined && value !== null;
export const entriesOf = (map) => Object.entries(map ?? NO_ENTRIES);
export const valuesOf = (map) => Object.values(map ?? NO_ENTRIES);

// Two values are equal exactly when this text is.
export function canonical(value) {
  if (isInteger(value)) return digitsOf(value);
  if (typeof value === "string") return JSON.stringify(value);
  if (!isCollection(value)) return String(value);
  if (Array.isArray(value)) return `[${value.map(canonical)}]`;
  const keys = Object.keys(value).sort();
  return `{${keys.map((key) => `${JSON.stringify(key)}:${canonical(value[key])}`)}}`;
}

export function equal(one, other) {
  if (typeof one === "string" || typeof other === "string") return one === other;
  return canonical(one) === canonical(other);
}

export const isUnique = (items) => new Set(items.map(canonical)).size === items.length;

// String() would round a large double, or write it with an exponent.
export const digitsOf = (integer) => BigInt(integer).toString();

// In order of UTF-16 code unit, which for ASCII names is byte order.
export function sortedEntriesOf(map) {
  return entriesOf(map).sort(([one], [other]) => (one < other ? -1 : 1));
}

export function lengthOf(text) {
  return text.length - (text.match(/[\udc00-\udfff]/g)?.length ?? 0);
}

// A key as one segment of a pointer.
export const segment = (key) => key.replaceAll("~", "~0").replaceAll("/", "~1");

// JSON.stringify refuses a BigInt, and writes a large double as some other integer.
export function toJson(value) {
  if (isInteger(value)) return digitsOf(value);
  if (!isCollection(value)) return JSON.stringify(value);
  if (Array.isArray(value)) return `[${value.map(toJson)}]`;
  const fields = Object.entries(value).filter(([, field]) => field !== undefined);
  return `{${fields.map(([key, field]) => `${JSON.stringify(key)}:${toJson(field)}`)}}`;
}
