// The flow of values from node to node (blueprint v2 §7.3). A value that is not known is undefined.
import { entriesOf, valuesOf } from "../../../values.js";
import { literalOf } from "../../common/placeholders.js";
import { satisfies } from "../../component/v2/value-schema.js";
import { hasCycle } from "./cycles.js";
import { readTemplate } from "./templates.js";

export function* flowFaults(graph) {
  const dependencies = new Map();
  const known = new Map();
  for (const [node, { inputs, outputs }] of graph.components) {
    const nodeAt = `/spec/nodes/${node}`;
    for (const [name, binding] of entriesOf(graph.nodes[node].bindings)) {
      if (!(name in inputs)) continue;
      dependencies.set(`${node}/${name}`, forwardedInputs(binding, graph));
      const value = knownValue(node, name, graph, known);
      yield* arrivalFaults(value, inputs[name], "output" in binding, `${nodeAt}/bindings/${name}`);
    }
    for (const output of valuesOf(outputs).filter(({ from }) => from.input)) {
      const value = knownValue(node, output.from.input, graph, known);
      yield* arrivalFaults(value, output, true, `${nodeAt}/componentRef`);
    }
  }
  if (hasCycle(dependencies)) yield ["ERR_VALUE_CYCLE", "/spec/nodes"];
}

// BP-VALUE-004 to BP-VALUE-007
function* arrivalFaults(value, { schema, sensitive }, isPassedOn, at) {
  if (value === undefined) return;
  if (!satisfies(value, schema)) yield ["ERR_VALUE_CONSTRAINT", at];
  if (sensitive && isPassedOn) yield ["ERR_SENSITIVE_LITERAL", at];
}

// The inputs that are forwarded by the outputs which a binding uses.
function forwardedInputs(binding, graph) {
  const producer = graph.components.get(binding.node);
  const names = binding.output
    ? [binding.output]
    : valuesOf(producer?.providedConnections[binding.connection]?.members);
  const used = [
    ...names.map((name) => ({ node: binding.node, output: producer?.outputs[name] })),
    ...readTemplate(binding, graph).outputs,
  ];
  return used.flatMap(({ node, output }) =>
    output?.from.input ? `${node}/${output.from.input}` : [],
  );
}

// Follows an input back to where its value is written, and remembers it for each input on the way.
function knownValue(node, input, graph, known) {
  const passed = [];
  let step = { node, input };
  while (step.input) {
    const key = `${step.node}/${step.input}`;
    if (known.has(key)) step = { value: known.get(key) };
    else {
      // To meet it again on this walk is to be on a cycle, where nothing is known.
      known.set(key, undefined);
      passed.push(key);
      step = stepBack(step, graph);
    }
  }
  for (const key of passed) known.set(key, step.value);
  return step.value;
}

// Gives a `value`, or the `node` and `input` to go on from, or neither.
function stepBack({ node, input: name }, { nodes, parameters, components }) {
  const input = components.get(node).inputs[name];
  const binding = nodes[node].bindings?.[name];
  if (!input.schema) return {};
  if (!binding) return { value: input.default };
  if (binding.parameter) return { value: parameters[binding.parameter]?.default };
  if (!binding.output) return literalOf(binding) ?? {};
  const from = components.get(binding.node)?.outputs[binding.output]?.from;
  if (!from) return {};
  return literalOf(from) ?? { node: binding.node, input: from.input };
}
