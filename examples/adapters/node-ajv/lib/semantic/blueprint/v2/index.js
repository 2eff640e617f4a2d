// Blueprint, version 2. Its rules share a graph: the `nodes` as written, the `parameters`, and the
// `components` of the nodes that are readable. A rule that needs one that is not reports nothing.
import { entriesOf, NO_ENTRIES } from "../../../values.js";
import { bindingFaults } from "./bindings.js";
import { readComponents } from "./components.js";
import { exportFaults } from "./exports.js";
import { exposureFaults } from "./exposure.js";
import { flowFaults } from "./flow.js";
import { mountFaults } from "./mounts.js";
import { nodeFaults, startOrderFaults } from "./nodes.js";
import { parameterFaults } from "./parameters.js";

export { deferred } from "./deferral.js";

export function* faults(blueprint, context) {
  const { nodes, parameters = NO_ENTRIES } = blueprint.spec;
  const graph = { nodes, parameters, components: new Map() };
  if (context.root) yield* readComponents(blueprint, context, graph.components);
  for (const [name, node] of entriesOf(nodes)) {
    const at = `/spec/nodes/${name}`;
    const component = graph.components.get(name);
    if (component) yield* nodeFaults(node, component, at);
    yield* exposureFaults(node, component, at, graph);
    yield* bindingFaults(node, component, at, graph);
  }
  yield* mountFaults(graph);
  yield* exportFaults(blueprint.spec.exports, graph);
  yield* startOrderFaults(graph);
  yield* flowFaults(graph);
  yield* parameterFaults(graph);
}
