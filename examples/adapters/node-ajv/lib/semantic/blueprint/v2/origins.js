// A parameter's `from` (blueprint v2 §8.1).
import { scan } from "../../common/placeholders.js";

const FACTS = ["creator.identity", "creator.email", "creator.name"];

// Its `codes`, and its `namespace` if it is whole and keeps the core's rules.
export function readOrigin(from) {
  const { placeholders, codes } = scan(from, ["variables", "deployment", "connections"]);
  const isWhole = from.startsWith("${{") && from.indexOf("}}") === from.length - 2;
  if (!isWhole && !codes.includes("ERR_MALFORMED_PLACEHOLDER")) {
    codes.push("ERR_INVALID_PARAMETER_ORIGIN");
  }
  const { namespace, path } = (isWhole && placeholders[0]) || {};
  if (namespace === "deployment" && !FACTS.includes(path.join("."))) {
    codes.push("ERR_UNKNOWN_DEPLOYMENT_FACT");
  }
  return { codes, namespace };
}

export function isConnectionParameter({ from }) {
  return from !== undefined && readOrigin(from).namespace === "connections";
}
