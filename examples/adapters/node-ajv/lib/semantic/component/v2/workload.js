// The workload (component v2 §4).
import { entriesOf } from "../../../values.js";
import { periodInSeconds, readCron } from "./cron.js";

const AT = "/spec/workload";
const PROBED = {
  http: { protocols: ["HTTP", "HTTPS"], code: "ERR_ENDPOINT_NOT_HTTP" },
  tcp: { protocols: ["TCP", "HTTP", "WS", "GRPC"], code: "ERR_ENDPOINT_NOT_TCP" },
  grpc: { protocols: ["GRPC"], code: "ERR_ENDPOINT_NOT_GRPC" },
};

export function* workloadFaults(workload) {
  const { build, endpoints, compute } = workload;
  for (const [id] of entriesOf(build?.secrets)) {
    if (build.arguments?.[id] !== undefined) {
      yield ["ERR_CONFLICTING_ENV_VAR", `${AT}/build/secrets/${id}`];
    }
  }
  for (const [name, { protocol, tls }] of entriesOf(endpoints)) {
    if (protocol === "HTTPS" && !tls?.serverName && tls?.verify !== "NONE") {
      yield ["WARN_ENDPOINT_SERVER_NAME", `${AT}/endpoints/${name}`];
    }
  }
  yield* probeFaults(workload);
  yield* mountFaults(workload);
  yield* scheduleFaults(workload);
  for (const [figure, least] of entriesOf(compute?.minimum)) {
    if (compute.recommended && compute.recommended[figure] < least) {
      yield ["ERR_INVALID_COMPUTE", `${AT}/compute/recommended/${figure}`];
    }
  }
}

// COMP-EP-001, COMP-PROBE-007, COMP-PROBE-001, COMP-PROBE-002
function* probeFaults({ health, endpoints }) {
  for (const [name, probe] of entriesOf(health)) {
    for (const [mechanism, { protocols, code }] of entriesOf(PROBED)) {
      if (!probe[mechanism]) continue;
      const at = `${AT}/health/${name}/${mechanism}/endpoint`;
      const endpoint = endpoints?.[probe[mechanism].endpoint];
      if (!endpoint) yield ["ERR_UNKNOWN_ENDPOINT", at];
      else if (!protocols.includes(endpoint.protocol)) yield [code, at];
    }
  }
}

// COMP-VOL-001, COMP-FILE-003, COMP-VOL-003, COMP-FILE-006
function* mountFaults({ volumes, files }) {
  const mountPaths = [];
  for (const [name, { mountPath: path }] of entriesOf(volumes)) {
    const isWellFormed = path === "/" || isCanonical(path);
    if (!isWellFormed || mountPaths.some((other) => overlap(path, other))) {
      yield ["ERR_INVALID_MOUNT", `${AT}/volumes/${name}/mountPath`];
    }
    if (isWellFormed) mountPaths.push(path);
  }
  const filePaths = [];
  for (const [name, { path }] of entriesOf(files)) {
    const clashes =
      mountPaths.some((other) => covers(path, other)) ||
      filePaths.some((other) => overlap(path, other));
    if (!isCanonical(path) || clashes) yield ["ERR_INVALID_MOUNT", `${AT}/files/${name}/path`];
    if (isCanonical(path)) filePaths.push(path);
  }
}

const isCanonical = (path) => !/\/\.{0,2}(?:\/|$)/.test(path);
const covers = (one, other) => one === "/" || `${other}/`.startsWith(`${one}/`);
const overlap = (one, other) => covers(one, other) || covers(other, one);

// COMP-JOB-002, COMP-JOB-006
function* scheduleFaults({ schedule, timeLimitSeconds }) {
  if (!schedule) return;
  const cron = readCron(schedule.cron);
  if (!cron) yield ["ERR_INVALID_SCHEDULE", `${AT}/schedule/cron`];
  else if (timeLimitSeconds && timeLimitSeconds >= periodInSeconds(cron)) {
    yield ["ERR_TIME_LIMIT_NOT_UNDER_SCHEDULE", `${AT}/timeLimitSeconds`];
  }
}
