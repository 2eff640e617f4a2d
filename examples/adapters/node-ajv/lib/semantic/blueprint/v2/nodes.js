// Compute, volumes and start order (blueprint v2 §3, §4, §6).
import { entriesOf } from "../../../values.js";
import { hasCycle } from "./cycles.js";

const CAN_REACH = {
  READY: ({ type }) => type === "SERVICE" || type === "WORKER",
  SUCCEEDED: ({ type, workload }) => type === "JOB" && !workload.schedule,
};

export function* nodeFaults(node, { type, volumes }, at) {
  if (type !== "EXTERNAL" && !node.compute) yield ["ERR_COMPUTE_REQUIRED", at];
  if (type === "EXTERNAL" && node.compute) yield ["ERR_COMPUTE_FORBIDDEN", `${at}/compute`];
  for (const name in { ...volumes, ...node.volumes }) {
    const allocation = node.volumes?.[name];
    if (!allocation || !volumes[name] || allocation.sizeGiB < volumes[name].minSizeGiB) {
      yield ["ERR_INVALID_VOLUME_ALLOCATION", `${at}/volumes/${name}`];
    }
  }
}

// BP-ORDER-003 to BP-ORDER-006
export function* startOrderFaults({ nodes, components }) {
  const waits = new Map();
  for (const [name, { startAfter }] of entriesOf(nodes).filter(([, node]) => node.startAfter)) {
    const at = `/spec/nodes/${name}/startAfter`;
    const own = components.get(name);
    if (own && !CAN_REACH.READY(own) && !CAN_REACH.SUCCEEDED(own))
      yield ["ERR_INVALID_START_ORDER", at];
    for (const [index, { node, condition }] of startAfter.entries()) {
      if (!(node in nodes)) yield ["ERR_UNKNOWN_NODE", `${at}/${index}/node`];
      if (components.has(node) && !CAN_REACH[condition](components.get(node))) {
        yield ["ERR_INVALID_START_ORDER", `${at}/${index}/condition`];
      }
    }
    waits.set(
      name,
      startAfter.map(({ node }) => node),
    );
  }
  if (hasCycle(waits)) yield ["ERR_START_CYCLE", "/spec/nodes"];
}
