// Outputs (component v2 §6).
import { entriesOf } from "../../../values.js";
import { literalOf } from "../../common/placeholders.js";
import { isHttpRouted, isUrlAddressed, PROPERTIES, readsOf, scanTemplate } from "./endpoints.js";
import { isGuaranteed } from "./inputs.js";
import { membersOf } from "./protocols.js";
import { declarationFaults, typeFits } from "./value-schema.js";

export function* outputFaults(component) {
  for (const [name, output] of entriesOf(component.outputs)) {
    const at = `/spec/contract/outputs/${name}`;
    const { from } = output;
    const literal = literalOf(from);
    yield* declarationFaults(
      output,
      at,
      literal && { ...literal, at: `${at}/from/${literal.field}` },
    );

    const [code, field] =
      (from.input && forwardingFault(output, component.inputs[from.input])) ?? [];
    if (code) yield [code, `${at}/from/${field}`];

    const isTemplate = "template" in from;
    const codes = readsOf(from).flatMap((read) => readCode(read, isTemplate, component) ?? []);
    if (isTemplate) codes.push(...scanTemplate(from.template).codes);
    yield* codes.map((code) => [code, isTemplate ? `${at}/from/template` : `${at}/from`]);
    if (!hasTypeOfOrigin(output)) yield ["ERR_VALUE_CONSTRAINT", `${at}/schema`];
  }
}

// COMP-OUT-002 to COMP-OUT-007: the code of the first that is broken, and its field.
function forwardingFault({ from, schema, sensitive }, input) {
  if (!input) return ["ERR_UNKNOWN_INPUT", "input"];
  if (input.schema) {
    if (from.member) return ["ERR_UNKNOWN_INPUT", "member"];
    if (!typeFits(input.schema.type, schema)) return ["ERR_VALUE_CONSTRAINT", "input"];
    return isGuaranteed(input) ? undefined : ["ERR_INPUT_NOT_GUARANTEED", "input"];
  }
  if (!from.member) return ["ERR_UNKNOWN_INPUT", "input"];
  const member = membersOf(input.connection).get(from.member);
  if (!member) return ["ERR_UNKNOWN_CONNECTION_MEMBER", "member"];
  if (!typeFits(member.type, schema)) return ["ERR_VALUE_CONSTRAINT", "input"];
  if (member.isSensitive && !sensitive) return ["ERR_VALUE_CONSTRAINT", "member"];
  if (member.presence === "optional") return ["ERR_INPUT_NOT_GUARANTEED", "member"];
}

// The eight rules of §6.2 that are tried in order.
function readCode(read, isPlaceholder, { type, endpoints }) {
  const endpoint = read.endpoint && endpoints[read.endpoint];
  const property = PROPERTIES.get(read.property);
  if (!endpoint) return "ERR_UNKNOWN_ENDPOINT";
  if (!property) return "ERR_UNKNOWN_ENDPOINT_PROPERTY";
  const { group } = property;
  if (group === "url" && !isUrlAddressed(endpoint)) return "ERR_ENDPOINT_NOT_URL_ADDRESSED";
  if (group === "port" && isUrlAddressed(endpoint)) return "ERR_ENDPOINT_NOT_PORT_ADDRESSED";
  if (group === "viewer" && !isHttpRouted(endpoint)) return "ERR_ENDPOINT_NOT_HTTP";
  if (type === "WORKER" && group !== "private") return "ERR_ENDPOINT_NOT_EXPOSABLE";
  if (property.identity === "OIDC" && !endpoint.oidc) return "ERR_ENDPOINT_NOT_OIDC_CLIENT";
  if (isPlaceholder && property.type === "array") return "ERR_VALUE_CONSTRAINT";
}

// COMP-OUT-009
function hasTypeOfOrigin({ from, schema }) {
  if ("template" in from) return schema.type === "string";
  if (!from.property) return true;
  const { type } = PROPERTIES.get(from.property);
  return typeFits(type, schema) && (type !== "array" || schema.items.type === "string");
}
