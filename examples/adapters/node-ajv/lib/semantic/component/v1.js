// Component, version 1: §3.1.1 and §5.
import { entriesOf, isPresent, segment, sortedEntriesOf, valuesOf } from "../../values.js";

const FLOATING = /:(latest|main|main-stable|master|stable|edge|nightly|dev|rolling)$/i;
const L4_PROTOCOLS = ["TCP", "UDP"];
const L4_SOURCES = ["PUBLIC_ADDRESS", "PUBLIC_PORT"];

export function* faults({ spec: { workload, contract } }) {
  const { source } = workload;
  // A reference that has a digest ends in it, so its tag does not match.
  if (source.type === "IMAGE" && FLOATING.test(source.ref)) {
    yield ["ERR_UNPINNED_IMAGE", "/spec/workload/source/ref"];
  }
  yield* referenceFaults(workload, contract?.inputs);
  yield* environmentFaults(workload, contract?.inputs);
}

function* referenceFaults({ endpoints, health }, inputs) {
  const probes = entriesOf(health).map(([name, probe]) => [`/spec/workload/health/${name}`, probe]);
  const defaults = entriesOf(inputs).map(([name, { platformDefault }]) => [
    `/spec/contract/inputs/${segment(name)}/platformDefault`,
    platformDefault,
  ]);
  for (const [at, reference] of [...probes, ...defaults]) {
    const code = reference && referenceCode(reference, endpoints);
    if (code) yield [code, `${at}/endpoint`];
  }
}

// COMP-EP-001 to COMP-EP-005. Only a platform default has a `source`.
function referenceCode({ endpoint: name, source }, endpoints) {
  const endpoint = isPresent(name) ? endpoints?.[name] : primaryOf(valuesOf(endpoints));
  if (!endpoint) return isPresent(name) ? "ERR_UNKNOWN_ENDPOINT" : "ERR_AMBIGUOUS_ENDPOINT";
  const isL4 = L4_PROTOCOLS.includes(endpoint.protocol);
  if (isL4 !== L4_SOURCES.includes(source)) {
    return isL4 ? "ERR_ENDPOINT_NOT_HTTP" : "ERR_ENDPOINT_NOT_L4";
  }
  if (source && endpoint.visibility !== "PUBLIC") return "ERR_ENDPOINT_NOT_PUBLIC";
}

function primaryOf(endpoints) {
  if (endpoints.length === 1) return endpoints[0];
  const exposed = endpoints.filter(({ visibility }) => visibility === "PUBLIC");
  return exposed.length === 1 ? exposed[0] : undefined;
}

// COMP-ENVVAR-001, COMP-ENVVAR-002
function* environmentFaults({ envVars = [] }, inputs) {
  const claimed = new Set();
  for (const [index, { key }] of envVars.entries()) {
    if (claimed.has(key)) yield ["ERR_DUPLICATE_ENV_KEY", `/spec/workload/envVars/${index}/key`];
    claimed.add(key);
  }
  for (const [name, { target }] of sortedEntriesOf(inputs)) {
    if (!target) continue;
    if (claimed.has(target.envVarKey)) {
      yield ["ERR_CONFLICTING_ENV_KEY", `/spec/contract/inputs/${segment(name)}/target/envVarKey`];
    }
    claimed.add(target.envVarKey);
  }
}
