// A parameter's `from` (blueprint v2 §8.1, §8.4).
import { scan } from "../../common/placeholders.js";

const NAMESPACES = ["variables", "deployment", "connections", "exports"];
const LABEL = /^[a-z][a-z0-9-]{0,61}[a-z0-9]$/;
const FACTS = ["creator.identity", "creator.email", "creator.name"];

// Its `codes`, and its `namespace` if it is whole and keeps the core's rules.
export function readOrigin(from) {
  const { placeholders, codes } = scan(from, NAMESPACES);
  const isWhole = from.startsWith("${{") && from.indexOf("}}") === from.length - 2;
  if (!isWhole && !codes.includes("ERR_MALFORMED_PLACEHOLDER")) {
    codes.push("ERR_INVALID_PARAMETER_ORIGIN");
  }
  const { namespace, path } = (isWhole && placeholders[0]) || {};
  if (namespace === "deployment" && !FACTS.includes(path.join("."))) {
    codes.push("ERR_UNKNOWN_DEPLOYMENT_FACT");
  }
  if (namespace === "exports" && !(path.length === 1 && LABEL.test(path[0]))) {
    codes.push("ERR_INVALID_EXPORT_PATH");
  }
  return { codes, namespace };
}

const namespaceOf = (parameter) => parameter?.from && readOrigin(parameter.from).namespace;

export const isConnectionParameter = (parameter) => namespaceOf(parameter) === "connections";
export const isImport = (parameter) => namespaceOf(parameter) === "exports";
