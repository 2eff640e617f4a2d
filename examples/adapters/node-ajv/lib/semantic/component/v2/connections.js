// Provided connections (component v2 §8.1).
import { entriesOf } from "../../../values.js";
import { asciiLower } from "../../common/text.js";
import { readsOf, scanTemplate } from "./endpoints.js";
import { LOCATORS, membersOf } from "./protocols.js";

const CODE = "ERR_INVALID_PROVIDED_CONNECTION";
const SCHEMES = { HTTP: "http://", HTTPS: "https://" };
const AUTHORITIES = ["privateAddress", "privateHostname", "privateHostname:privatePort"];

export function* providedConnectionFaults({ providedConnections, outputs, endpoints }) {
  for (const [name, { connection, members }] of entriesOf(providedConnections)) {
    const at = `/spec/contract/providedConnections/${name}/members`;
    const known = membersOf(connection);
    for (const [key, { presence }] of known) {
      if (presence === "required" && !(key in members)) yield [CODE, at];
    }
    for (const [key, outputName] of entriesOf(members)) {
      const output = outputs[outputName];
      const isSupplied =
        canSupply(output, known.get(key)) &&
        (!LOCATORS.includes(key) || isPrivateUrl(output.from, endpoints));
      if (!isSupplied) yield [CODE, `${at}/${key}`];
    }
  }
}

// COMP-CONNECTION-006 to COMP-CONNECTION-009
function canSupply(output, member) {
  if (!output || !member || member.presence === "derived") return false;
  return output.schema.type === member.type && (output.sensitive || !member.isSensitive);
}

// COMP-CONNECTION-010
function isPrivateUrl(from, endpoints) {
  if (!("template" in from)) return false;
  const { codes, texts } = scanTemplate(from.template);
  const reads = readsOf(from);
  const name = reads[0]?.endpoint;
  if (codes.length > 0 || !name || reads.some(({ endpoint }) => endpoint !== name)) return false;
  return (
    asciiLower(texts[0]) === SCHEMES[endpoints[name]?.protocol] &&
    AUTHORITIES.includes(reads.map(({ property }) => property).join(":")) &&
    texts.slice(1, -1).every((text) => text === ":") &&
    /^(?:\/[^?#]*)?$/.test(texts.at(-1))
  );
}
