// When value schemas are the same, and when they conflict (blueprint v2 §8.3).
import { canonical, entriesOf, mappingOf } from "../../../values.js";
import { satisfies } from "../../component/v2/value-schema.js";

export function areTheSame(schemas) {
  return new Set(schemas.map((schema) => canonical(withSets(schema)))).size <= 1;
}

function withSets({ enum: members, required, items, properties, ...others }) {
  return {
    ...others,
    enum: members?.map(canonical).sort(),
    required: required?.toSorted(),
    items: items && withSets(items),
    properties: mappingOf(entriesOf(properties).map(([name, schema]) => [name, withSets(schema)])),
  };
}

// The rows of the table, in order. Those after the first can rely on the types being alike.
export function conflict(schemas) {
  const given = (keyword) =>
    schemas.map((schema) => schema[keyword]).filter((it) => it !== undefined);
  const greatest = (keyword) => Math.max(...given(keyword));
  const least = (keyword) => Math.min(...given(keyword));
  const satisfiesAll = (value) => schemas.every((schema) => satisfies(value, schema));
  const types = given("type");
  return (
    new Set(types.map((type) => (type === "integer" ? "number" : type))).size > 1 ||
    given("enum").some((members) => !members.some(satisfiesAll)) ||
    isEmptyInterval(types.includes("integer"), greatest, least) ||
    greatest("minLength") > least("maxLength") ||
    greatest("minItems") > least("maxItems") ||
    (greatest("minItems") >= 1 && conflict(given("items"))) ||
    given("required")
      .flat()
      .some((name) => {
        const declared = given("properties").map((properties) => properties[name]);
        return declared.includes(undefined) || conflict(declared);
      })
  );
}

function isEmptyInterval(isInteger, greatest, least) {
  const [from, above] = [greatest("minimum"), greatest("exclusiveMinimum")];
  const [to, below] = [least("maximum"), least("exclusiveMaximum")];
  if (!isInteger) return from > to || from >= below || above >= to || above >= below;
  const first = Math.max(Math.ceil(from), Math.floor(above) + 1);
  return first > Math.min(Math.floor(to), Math.ceil(below) - 1);
}
