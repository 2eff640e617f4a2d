// Each binding on its own (blueprint v2 §7). A value input has a `schema`, and a connection input a
// `connection`; a binding may have no input at all.
import { entriesOf } from "../../../values.js";
import { literalOf } from "../../common/placeholders.js";
import { readsOf } from "../../component/v2/endpoints.js";
import { satisfies, typeFits } from "../../component/v2/value-schema.js";
import { propertyFaults } from "./exports.js";
import { isConnectionParameter } from "./origins.js";
import { readTemplate } from "./templates.js";

const MISBOUND = "ERR_INVALID_CONNECTION_BINDING";
const TYPES_WITH_TEXT = ["string", "integer", "number", "boolean"];

export function* bindingFaults(node, component, nodeAt, graph) {
  for (const [name, binding] of entriesOf(node.bindings)) {
    const at = `${nodeAt}/bindings/${name}`;
    const input = component?.inputs[name];
    if (component && !input) yield ["ERR_UNKNOWN_INPUT", at];
    if (binding.parameter) yield* fromParameter(binding, input, at, graph);
    else if (input && Boolean(input.connection) !== Boolean(binding.connection))
      yield [MISBOUND, at];
    if (binding.node) yield* fromNode(binding, input, at, graph);
    if (binding.format) yield* fromTemplate(binding, input, `${at}/template`, graph);

    const literal = input?.schema && literalOf(binding);
    if (!literal) continue;
    if (!satisfies(literal.value, input.schema))
      yield ["ERR_VALUE_CONSTRAINT", `${at}/${literal.field}`];
    if (input.sensitive) yield ["ERR_SENSITIVE_LITERAL", `${at}/${literal.field}`];
  }
  for (const [name, input] of entriesOf(component?.inputs)) {
    if (input.required !== false && !("default" in input) && !node.bindings?.[name]) {
      yield ["ERR_UNSATISFIED_REQUIRED_INPUT", `${nodeAt}/componentRef`];
    }
  }
}

// BP-BIND-006, BP-CONNECTION-002
function* fromParameter(binding, input, at, { parameters }) {
  const parameter = parameters[binding.parameter];
  if (!parameter) return yield ["ERR_UNKNOWN_PARAMETER", `${at}/parameter`];
  if (input && isConnectionParameter(parameter) !== Boolean(input.connection))
    yield [MISBOUND, `${at}/parameter`];
  yield* propertyFaults(binding, parameter, input, at);
}

// BP-BIND-007 to BP-BIND-009, BP-CONNECTION-004, BP-CONNECTION-005
function* fromNode(binding, input, at, { nodes, components }) {
  if (!(binding.node in nodes)) yield ["ERR_UNKNOWN_NODE", `${at}/node`];
  const producer = components.get(binding.node);
  if (!producer) return;
  if (binding.output) {
    const output = producer.outputs[binding.output];
    if (!output) yield ["ERR_UNKNOWN_OUTPUT", `${at}/output`];
    else if (input?.schema && !typeFits(output.schema.type, input.schema)) {
      yield ["ERR_INCOMPATIBLE_TYPE", `${at}/output`];
    }
  } else {
    const provided = producer.providedConnections[binding.connection];
    if (!provided) yield ["ERR_UNKNOWN_PROVIDED_CONNECTION", `${at}/connection`];
    else if (input?.connection && !serves(provided.connection, input.connection)) {
      yield [MISBOUND, `${at}/connection`];
    }
  }
}

function serves(provided, { protocol, capabilities = [] }) {
  return (
    provided.protocol === protocol &&
    capabilities.every((capability) => provided.capabilities?.includes(capability))
  );
}

// BP-TEMPLATE-002 to BP-TEMPLATE-007, BP-CONNECTION-003, BP-VALUE-009
function* fromTemplate(binding, input, at, graph) {
  const { codes, parameters, outputs, isMadeOfOutputs } = readTemplate(binding, graph);
  yield* codes.map((code) => [code, at]);
  const hasText = ({ output }) => TYPES_WITH_TEXT.includes(output.schema.type);
  if (!outputs.every(hasText) || (input?.schema && input.schema.type !== "string")) {
    yield ["ERR_INCOMPATIBLE_TYPE", at];
  }
  if (parameters.some((name) => isConnectionParameter(graph.parameters[name])))
    yield [MISBOUND, at];
  if (input?.sensitive && isMadeOfOutputs && !outputs.some((it) => holdsSecret(it, graph))) {
    yield ["ERR_SENSITIVE_LITERAL", at];
  }
}

function holdsSecret({ node, output: { sensitive, from } }, { components }) {
  return (
    sensitive ||
    (from.input && components.get(node).inputs[from.input].sensitive) ||
    readsOf(from).some(({ property }) => property === "oidcClientSecret")
  );
}
