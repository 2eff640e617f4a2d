// Parameters and the deploy form (blueprint v2 §8, §9).
import { canonical, entriesOf, isCollection, segment, valuesOf } from "../../../values.js";
import { satisfies } from "../../component/v2/value-schema.js";
import { areTheSame, conflict } from "./conflicts.js";
import { samplesOf, suits } from "./generators.js";
import { isConnectionParameter, isImport, readOrigin } from "./origins.js";
import { readTemplate } from "./templates.js";

const MAX_BCRYPT_LENGTH = 72;

export function* parameterFaults(graph) {
  const uses = usesOf(graph);
  for (const [name, parameter] of entriesOf(graph.parameters)) {
    const at = `/spec/parameters/${name}`;
    const use = uses.get(name);
    if (parameter.from) yield* readOrigin(parameter.from).codes.map((code) => [code, `${at}/from`]);
    if (parameter.hash) yield* hashFaults(parameter.hash, graph.parameters, `${at}/hash`);
    if (!use.isNamed && !(parameter.generator && parameter.ui && use.isHashed)) {
      yield ["ERR_UNBOUND_PARAMETER", at];
    }
    yield* receiverFaults(parameter, use, at);
    yield* formFaults(parameter, use, at);
  }
}

// For each parameter: what names it, the `schemas` of its receivers, and the inputs `reached`.
function usesOf(graph) {
  const { nodes, parameters, components } = graph;
  const uses = new Map(Object.keys(parameters).map((name) => [name, { schemas: [], reached: [] }]));
  const note = (name, facts) => uses.has(name) && Object.assign(uses.get(name), facts);
  for (const { hash } of valuesOf(parameters)) note(hash?.parameter, { isHashed: true });
  for (const [nodeName, node] of entriesOf(nodes)) {
    for (const { apiKey } of valuesOf(node.exposure)) note(apiKey?.parameter, { isNamed: true });
    const component = components.get(nodeName);
    for (const [inputName, binding] of entriesOf(node.bindings)) {
      const input = component?.inputs[inputName];
      if (!component) note(binding.parameter, { hasUnreadableNode: true });
      for (const name of [binding.parameter, ...readTemplate(binding, graph).parameters]) {
        const use = note(name, { isNamed: true });
        if (!use || !input?.schema || isConnectionParameter(parameters[name])) continue;
        use.reached.push(input);
        if (binding.parameter && !isImport(parameters[name])) use.schemas.push(input.schema);
      }
    }
  }
  return uses;
}

// BP-SECRET-003 to BP-SECRET-005
function* hashFaults({ parameter, algorithm }, parameters, at) {
  const hashed = parameters[parameter];
  if (!hashed) yield ["ERR_UNKNOWN_PARAMETER", `${at}/parameter`];
  else if (!hashed.generator) yield ["ERR_INVALID_HASHED_PARAMETER", `${at}/parameter`];
  else if (algorithm === "BCRYPT" && samplesOf(hashed.generator)[0].length > MAX_BCRYPT_LENGTH) {
    yield ["ERR_INVALID_HASHED_PARAMETER", `${at}/algorithm`];
  }
}

// BP-SECRET-006, BP-SECRET-007, BP-USE-002 to BP-USE-004
function* receiverFaults(parameter, { schemas, reached }, at) {
  const { generator, hash } = parameter;
  const areStrings = schemas.every(({ type }) => type === "string");
  if ((generator || hash) && !areStrings) {
    yield ["ERR_VALUE_CONSTRAINT", `${at}/${generator ? "generator" : "hash"}`];
  }
  const isSuited = !generator || schemas.every((schema) => suits(generator, schema));
  if (areTheSame(schemas)) {
    if (areStrings && !isSuited) yield ["WARN_GENERATOR_OUTSIDE_SCHEMA", `${at}/generator`];
  } else if (!isSuited || conflict(schemas)) yield ["ERR_CONFLICTING_INPUT_SCHEMA", at];

  if (!("default" in parameter)) return;
  if (!fitsAll(parameter.default, schemas)) yield ["ERR_VALUE_CONSTRAINT", `${at}/default`];
  if (reached.some(({ sensitive }) => sensitive)) yield ["ERR_SENSITIVE_LITERAL", `${at}/default`];
}

// BP-UI-007 to BP-UI-012
function* formFaults(parameter, { schemas, reached, hasUnreadableNode }, at) {
  const { ui } = parameter;
  if (!ui) {
    const hasValue = ["from", "generator", "hash", "default"].some((field) => field in parameter);
    if (!hasValue && reached.some(({ required }) => required !== false)) {
      yield ["ERR_PARAMETER_NOT_OFFERED", at];
    }
    return;
  }
  const choices = schemas.flatMap((schema) => schema.enum ?? schema.items?.enum ?? []);
  const spellings = new Set(choices.filter((choice) => !isCollection(choice)).map(String));
  for (const [key] of entriesOf(ui.enumLabels)) {
    if (schemas.length > 0 && !hasUnreadableNode && !spellings.has(key)) {
      yield ["ERR_UNKNOWN_ENUM_MEMBER", `${at}/ui/enumLabels/${segment(key)}`];
    }
  }
  const offered = new Set();
  for (const [index, { value }] of entriesOf(ui.options)) {
    const valueAt = `${at}/ui/options/${index}/value`;
    const isRepeat = offered.has(canonical(value));
    offered.add(canonical(value));
    if (isRepeat || !fitsAll(value, schemas)) yield ["ERR_VALUE_CONSTRAINT", valueAt];
    if (reached.some(({ sensitive }) => sensitive)) yield ["ERR_SENSITIVE_LITERAL", valueAt];
  }
  const mustBeOption = ui.options && !ui.editable && "default" in parameter;
  if (mustBeOption && !offered.has(canonical(parameter.default))) {
    yield ["ERR_VALUE_CONSTRAINT", `${at}/default`];
  }
}

const fitsAll = (value, schemas) => schemas.every((schema) => satisfies(value, schema));
