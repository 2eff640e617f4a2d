// Blueprint, version 1: §2 to §5.
import {
  entriesOf,
  equal,
  isMapping,
  isPresent,
  mappingOf,
  NO_ENTRIES,
  segment,
  sortedEntriesOf,
} from "../../values.js";
import {
  follow,
  isComponent,
  isLocal,
  slugFaults,
  valueAt,
  versionFaults,
} from "../common/item.js";

// The fields in which two schemas are compared, and what an absent one is read as (§5.2).
const COMPARED = {
  type: null,
  format: null,
  pattern: null,
  enum: [],
  default: null,
  isSensitive: false,
  semanticType: null,
};

export function* faults({ metadata, spec: { components: nodes, parameters } }, { path, root }) {
  // From the name of each readable node, in byte order, to its inputs and outputs.
  const contracts = new Map();
  if (root) {
    yield* slugFaults(metadata, root);
    yield* versionFaults(metadata, root, "listing.yaml");
    yield* readContracts(nodes, path, root, contracts);
  }
  for (const name in nodes) yield* wireFaults(name, nodes, contracts);

  const userInputs = [...contracts].flatMap(([node, { inputs }]) =>
    entriesOf(inputs)
      .filter(([, { suppliedBy }]) => (suppliedBy ?? "USER") === "USER")
      .map(([name, input]) => ({ node, name, input })),
  );
  if (entriesOf(parameters).length === 0) yield* derivedFormFaults(userInputs);
  else
    yield* authoredFormFaults(parameters, userInputs, contracts.size === entriesOf(nodes).length);
}

// BP-REF-004, BP-REF-005, BP-ID-003
function* readContracts(nodes, path, root, contracts) {
  const documents = new Map();
  for (const [name, { component }] of sortedEntriesOf(nodes)) {
    if (!isLocal(component)) continue;
    const at = `/spec/components/${name}/component`;
    const place = follow(component, path);
    if (!documents.has(place)) documents.set(place, root.fileAt(place) && valueAt(place, 1));
    const document = documents.get(place);
    if (root.isOutside(place)) yield ["ERR_REFERENCE_ESCAPE", at];
    else if (!isComponent(document)) yield ["ERR_COMPONENT_NOT_FOUND", at];
    else contracts.set(name, contractOf(document));
  }
  const unreferenced = root.walk(/\.ya?ml$/i).filter((place) => !documents.has(place));
  if (unreferenced.some((place) => isComponent(valueAt(place, 1)))) {
    yield ["ERR_UNREFERENCED_COMPONENT", "/spec/components"];
  }
}

// The component need not be valid, so any of its mappings may be something else (§4.1).
function contractOf(document) {
  const mapping = (value) => (isMapping(value) ? value : NO_ENTRIES);
  const declared = (field) => ({ ...mapping(field), schema: mapping(mapping(field).schema) });
  const side = (map) => mappingOf(entriesOf(mapping(map)).map(([key, it]) => [key, declared(it)]));
  const { inputs, outputs } = mapping(mapping(document.spec).contract);
  return { inputs: side(inputs), outputs: side(outputs) };
}

// BP-CONN-001 to BP-CONN-006
function* wireFaults(name, nodes, contracts) {
  const wiresAt = `/spec/components/${name}/connections`;
  const { connections: wires = NO_ENTRIES } = nodes[name];
  const consumer = contracts.get(name);
  for (const [key, { fromRole, fromOutput }] of entriesOf(wires)) {
    const at = `${wiresAt}/${segment(key)}`;
    const producer = contracts.get(fromRole);
    const input = consumer?.inputs[key];
    const output = producer?.outputs[fromOutput];
    if (!(fromRole in nodes)) yield ["ERR_UNKNOWN_ROLE", `${at}/fromRole`];
    if (producer && !output) yield ["ERR_UNKNOWN_OUTPUT", `${at}/fromOutput`];
    if (consumer && !input) yield ["ERR_UNKNOWN_INPUT", at];
    const code = input && output && mismatchCode(input.schema, output.schema);
    if (code) yield [code, `${at}/fromOutput`];
  }
  for (const [key, { suppliedBy, isRequired }] of entriesOf(consumer?.inputs)) {
    if (suppliedBy === "CONNECTION" && isRequired !== false && !(key in wires)) {
      yield ["ERR_UNWIRED_REQUIRED_INPUT", wiresAt];
    }
  }
}

function mismatchCode(input, output) {
  if (!agreeIn("type", input, output)) return "ERR_INCOMPATIBLE_TYPE";
  if (isPresent(input.semanticType) && !agreeIn("semanticType", input, output)) {
    return "ERR_INCOMPATIBLE_SEMANTIC_TYPE";
  }
}

function agreeIn(field, one, other) {
  return equal(one[field] ?? COMPARED[field], other[field] ?? COMPARED[field]);
}

// BP-FORM-001
function* derivedFormFaults(userInputs) {
  const first = new Map();
  for (const { node, name, input } of userInputs) {
    if (!first.has(name)) first.set(name, input.schema);
    if (!Object.keys(COMPARED).every((field) => agreeIn(field, first.get(name), input.schema))) {
      yield ["ERR_CONFLICTING_INPUT_SCHEMA", `/spec/components/${node}/component`];
    }
  }
}

// BP-FORM-002 to BP-FORM-004
function* authoredFormFaults(parameters, userInputs, isEveryNodeReadable) {
  const names = new Set(userInputs.map(({ name }) => name));
  for (const name in parameters) {
    if (isEveryNodeReadable && !names.has(name)) {
      yield ["ERR_UNBOUND_PARAMETER", `/spec/parameters/${segment(name)}`];
    }
  }
  const hasOwnValue = ({ generator, schema }) => isPresent(generator) || isPresent(schema.default);
  for (const { name, input } of userInputs) {
    const parameter = parameters[name];
    if (parameter && !agreeIn("type", parameter.schema, input.schema)) {
      yield ["ERR_INCOMPATIBLE_PARAMETER_TYPE", `/spec/parameters/${segment(name)}/schema/type`];
    }
    const isNeeded =
      input.isRequired !== false && !hasOwnValue(input) && !isPresent(input.platformDefault);
    const isGuaranteed = parameter && (parameter.isRequired || hasOwnValue(parameter));
    if (isNeeded && !isGuaranteed) yield ["ERR_UNCOVERED_REQUIRED_INPUT", "/spec/parameters"];
  }
}
