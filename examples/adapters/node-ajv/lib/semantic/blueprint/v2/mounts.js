// Mounts (blueprint v2 §5.2).
import { sortedEntriesOf } from "../../../values.js";
import { isHttpRouted } from "../../component/v2/endpoints.js";
import { exposureOf } from "./exposure.js";

const liesUnder = (path, other) => `${path}/`.startsWith(`${other}/`);

export function* mountFaults({ nodes, components }) {
  const earlier = [];
  for (const [name, node] of sortedEntriesOf(nodes)) {
    for (const [endpointName, { mount }] of sortedEntriesOf(node.exposure)) {
      if (!mount) continue;
      const at = `/spec/nodes/${name}/exposure/${endpointName}/mount`;
      const own = components.get(name)?.endpoints[endpointName];
      const host = components.get(mount.node)?.endpoints[mount.endpoint];
      if (!(mount.node in nodes)) yield ["ERR_UNKNOWN_NODE", `${at}/node`];
      else if (components.has(mount.node) && !host)
        yield ["ERR_UNKNOWN_ENDPOINT", `${at}/endpoint`];
      else if (!canHost(exposureOf(nodes[mount.node], mount.endpoint))) {
        yield ["ERR_INVALID_HOST_MOUNT", at];
      }
      const isRouted = [own, host].every((endpoint) => !endpoint || isHttpRouted(endpoint));
      if (!isRouted || isReserved(mount.path) || earlier.some((other) => overlap(mount, other))) {
        yield ["ERR_INVALID_HOST_MOUNT", at];
      }
      earlier.push(mount);
    }
  }
}

const canHost = ({ visibility, mount }) => visibility === "PUBLIC" && !mount;
const isReserved = (path) => /\/\.\.?(?:\/|$)/.test(path) || liesUnder(path, "/.musher");

function overlap(one, other) {
  const isSameHost = one.node === other.node && one.endpoint === other.endpoint;
  return isSameHost && (liesUnder(one.path, other.path) || liesUnder(other.path, one.path));
}
