// Exports, and the bindings of imports (blueprint v2 §5.3, §8.4).
import { entriesOf } from "../../../values.js";
import { typeFits } from "../../component/v2/value-schema.js";
import { exposureOf } from "./exposure.js";
import { isImport } from "./origins.js";

export const IMPORT_PROPERTIES = new Map([
  ["privateHostname", "string"],
  ["privatePort", "integer"],
  ["privateAddress", "string"],
]);

// BP-EXPORT-003 to BP-EXPORT-006, of which only the first that is broken is reported.
export function* exportFaults(exports, { nodes, components }) {
  for (const [key, { node, endpoint }] of entriesOf(exports)) {
    const at = `/spec/exports/${key}`;
    const component = components.get(node);
    if (!(node in nodes)) yield ["ERR_UNKNOWN_NODE", `${at}/node`];
    else if (["JOB", "EXTERNAL"].includes(component?.type))
      yield ["ERR_ENDPOINT_NOT_EXPORTABLE", at];
    else if (component && !component.endpoints[endpoint])
      yield ["ERR_UNKNOWN_ENDPOINT", `${at}/endpoint`];
    else if (exposureOf(nodes[node], endpoint).visibility === "PUBLIC")
      yield ["ERR_ENDPOINT_NOT_EXPORTABLE", at];
  }
}

// BP-IMPORT-004, BP-IMPORT-005, BP-IMPORT-007
export function* propertyFaults({ property }, parameter, input, at) {
  if (isImport(parameter) !== Boolean(property)) {
    yield ["ERR_INVALID_IMPORT_BINDING", `${at}/${property ? "property" : "parameter"}`];
  } else if (property && input?.schema) {
    const isOfItsType = typeFits(IMPORT_PROPERTIES.get(property), input.schema);
    if (!isOfItsType) yield ["WARN_IMPORT_TYPE_MISMATCH", `${at}/property`];
  }
}
