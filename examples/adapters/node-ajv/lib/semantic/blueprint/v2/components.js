// From references to components (blueprint v2 §2.1).
import { entriesOf, valuesOf } from "../../../values.js";
import { follow, isLocal, readItem } from "../../common/item.js";
import { partsOf } from "../../component/v2/parts.js";

// Adds the component of each readable node to `components`.
export function* readComponents({ metadata, spec }, { path, root, validator }, components) {
  const item = readItem(metadata, root);
  yield* item.faults;
  const byPlace = new Map();
  for (const [name, { componentRef }] of entriesOf(spec.nodes)) {
    if (!isLocal(componentRef)) continue;
    const place = follow(componentRef, path);
    if (!byPlace.has(place)) byPlace.set(place, readComponent(place, root, validator));
    const { code, component } = byPlace.get(place);
    if (code) yield [code, `/spec/nodes/${name}/componentRef`];
    else components.set(name, component);
  }
  if (item.components.some((place) => !byPlace.has(place))) {
    yield ["ERR_UNREFERENCED_COMPONENT", "/spec/nodes"];
  }
}

// BP-REF-004, BP-REF-005, BP-DEP-001, BP-DEP-002
function readComponent(place, root, validator) {
  if (root.isOutside(place)) return { code: "ERR_REFERENCE_ESCAPE" };
  if (!root.fileAt(place)) return { code: "ERR_COMPONENT_NOT_FOUND" };
  const { isValid, value } = validator.judge("component/v2", { path: place });
  const component = isValid && partsOf(value.spec);
  return isValid && isFinished(component) ? { component } : { code: "ERR_INVALID_DEPENDENCY" };
}

function isFinished({ type, workload, endpoints, inputs, outputs }) {
  if (![...valuesOf(inputs), ...valuesOf(outputs)].every((it) => "description" in it)) return false;
  if (type === "EXTERNAL") return valuesOf(outputs).length > 0;
  if (type === "SERVICE" && valuesOf(endpoints).length === 0) return false;
  if (type === "JOB" && !workload.command && !workload.entrypoint) return false;
  return "source" in workload;
}
