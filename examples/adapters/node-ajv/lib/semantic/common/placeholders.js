// Placeholders (core v2 §8).
const NAMESPACES = [
  "self",
  "parameters",
  "variables",
  "connections",
  "deployment",
  "environment",
  "organization",
  "nodes",
  "exports",
];
const SEGMENT = "[a-z](?:[a-zA-Z0-9-]*[a-zA-Z0-9])?";
const CONTENT = new RegExp(`^[ \\t\\r\\n]*(${SEGMENT}(?:\\.${SEGMENT})+)[ \\t\\r\\n]*$`);
// The escape comes first, so that it is passed over whole.
const OPENING = /\$\$\{\{|\$\{\{(?:([^]*?)\}\}|[^]*)/g;

// Gives the `placeholders` that keep the core's rules, the `codes` of the others, and the `texts`
// before, between and after them all, as written.
export function scan(field, permitted) {
  const scanned = { placeholders: [], codes: [], texts: [] };
  let end = 0;
  for (const { 0: whole, 1: content = "", index } of field.matchAll(OPENING)) {
    if (whole === "$${{") continue;
    scanned.texts.push(field.slice(end, index));
    end = index + whole.length;
    const [namespace, ...path] = content.match(CONTENT)?.[1].split(".") ?? [];
    if (!namespace) scanned.codes.push("ERR_MALFORMED_PLACEHOLDER");
    else if (!NAMESPACES.includes(namespace))
      scanned.codes.push("ERR_UNKNOWN_PLACEHOLDER_NAMESPACE");
    else if (!permitted.includes(namespace)) scanned.codes.push("ERR_NAMESPACE_NOT_PERMITTED");
    else scanned.placeholders.push({ namespace, path });
  }
  scanned.texts.push(field.slice(end));
  return scanned;
}

// The literal of an output's `from` or of a binding, if it is one, and the field that holds it.
export function literalOf({ value, template }) {
  if (value !== undefined) return { field: "value", value };
  if (template === undefined || scan(template, []).codes.length > 0) return undefined;
  return { field: "template", value: template.split("$${{").join("${{") };
}
