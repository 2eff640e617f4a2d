// The template of a binding (blueprint v2 §7.1).
import { scan } from "../../common/placeholders.js";
import { IMPORT_PROPERTIES } from "./exports.js";
import { isImport } from "./origins.js";

const SCHEME = /^[A-Za-z][A-Za-z0-9+.-]*:/;
const URL_TEXT = /^[\w.~:/?#[\]@!$&'()*+,;=%-]*$/;

// The `codes` of its placeholders and its format, the `parameters` and `outputs` that it names, and
// whether it `isMadeOfOutputs`. A binding of another origin has none of them.
export function readTemplate({ template = "", format }, graph) {
  const { placeholders, codes, texts } = scan(template, ["parameters", "nodes"]);
  const found = { codes, parameters: [], outputs: [] };
  const isUrl = SCHEME.test(template) && texts.every((text) => URL_TEXT.test(text));
  if (format === "URL" && codes.length === 0 && !isUrl) codes.push("ERR_INVALID_TEMPLATE");

  for (const { namespace, path } of placeholders) {
    const [name, side, outputName] = path;
    if (namespace === "parameters") {
      if (isImport(graph.parameters[name])) {
        found.parameters.push(name);
        if (path.length !== 2 || !IMPORT_PROPERTIES.has(path[1]))
          codes.push("ERR_INVALID_IMPORT_BINDING");
      } else if (path.length === 1 && name in graph.parameters) found.parameters.push(name);
      else codes.push("ERR_UNKNOWN_PARAMETER");
      continue;
    }
    if (!(name in graph.nodes)) codes.push("ERR_UNKNOWN_NODE");
    const producer = graph.components.get(name);
    const output = producer?.outputs[outputName];
    if (path.length !== 3 || side !== "outputs" || (producer && !output)) {
      codes.push("ERR_UNKNOWN_OUTPUT");
    } else if (output) found.outputs.push({ node: name, output });
  }
  const opened = texts.length - 1;
  return { ...found, isMadeOfOutputs: opened > 0 && found.outputs.length === opened };
}
