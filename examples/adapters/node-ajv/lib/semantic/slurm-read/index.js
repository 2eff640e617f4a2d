// Slurm read: §4, §6, §8 and §10. A count may be a BigInt, which `<` compares exactly.
import { entriesOf, isPresent, segment } from "../../values.js";
import { logFaults } from "./log.js";

const LISTED_AHEAD = 5;
const ACTIONS = {
  status: statusFaults,
  job: (answer) => queueFaults(answer.job.state, answer),
  queue: (answer) => queueFaults(answer.state, answer),
  log: logFaults,
};

export function* faults({ tool = "slurm_read", arguments: call, answer }) {
  if (!answer) return;
  if (tool === "grid_whoami") yield* endpointFaults(answer);
  if (tool === "slurm_read") yield* ACTIONS[call.action](answer, call);
}

// SLURM-STATUS-002, SLURM-STATUS-003
function* statusFaults(answer, call) {
  const isCentral = "coverage" in answer;
  const at = isCentral ? "/answer/inventory/nodes" : "/answer/nodes";
  for (const [name, node] of entriesOf(isCentral ? answer.inventory.nodes : answer.nodes)) {
    if (node.gpus_alloc > node.gpus_total) {
      yield ["ERR_GPUS_OVERALLOCATED", `${at}/${segment(name)}/gpus_alloc`];
    }
  }
  if (!isCentral && (answer.mirror === true) !== (call.source === "mirror")) {
    yield ["ERR_MIRROR_MISMATCH", "/answer/mirror"];
  }
}

// SLURM-QUEUE-002 to SLURM-QUEUE-005
function* queueFaults(state, { queue: place, queue_note: note }) {
  const isRight = state === "pending" ? place || typeof note === "string" : !place;
  if (!isRight) yield ["ERR_QUEUE_STATE_MISMATCH", "/answer/queue"];
  if (!place) return;
  const mismatch = (field) => ["ERR_QUEUE_COUNT_MISMATCH", `/answer/queue/${field}`];
  if (place.position > place.total) yield mismatch("position");
  if (BigInt(place.ahead_total) + 1n !== BigInt(place.position)) yield mismatch("ahead_total");
  if (place.ahead.length !== Math.min(Number(place.ahead_total), LISTED_AHEAD)) {
    yield mismatch("ahead");
  }
}

// SLURM-WHOAMI-003
function* endpointFaults(answer) {
  for (const [key, list] of entriesOf(answer).filter(([, field]) => Array.isArray(field))) {
    for (const [index, entry] of list.entries()) {
      if (entry?.kind !== "slurm") continue;
      const needed = [entry.ssh_host, entry.ssh_port, entry.ssh_auth];
      if (needed.includes(null) && [...needed, entry.ssh_user].some(isPresent)) {
        yield ["ERR_PARTIAL_ENDPOINT", `/answer/${segment(key)}/${index}`];
      }
    }
  }
}
