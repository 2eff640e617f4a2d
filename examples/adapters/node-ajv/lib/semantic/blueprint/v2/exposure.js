// Exposure and access (blueprint v2 §5, §5.1).
import { entriesOf, valuesOf } from "../../../values.js";
import { isHttpRouted, isUrlAddressed, PROPERTIES, readsOf } from "../../component/v2/endpoints.js";

const OFFERED_BY = { PATHS: "paths", BEARER: "bearerToken" };

export function exposureOf(node, endpointName) {
  const exposure = node.exposure?.[endpointName] ?? "PRIVATE";
  return typeof exposure === "string" ? { visibility: exposure } : exposure;
}

export function* exposureFaults(node, component, nodeAt, { parameters }) {
  for (const [name] of entriesOf(node.exposure)) {
    const at = `${nodeAt}/exposure/${name}`;
    const exposure = exposureOf(node, name);
    const endpoint = component?.endpoints[name];
    if (endpoint) yield* endpointFaults(exposure, endpoint, component, at);
    else if (component) yield ["ERR_UNKNOWN_ENDPOINT", at];

    if (!exposure.apiKey) continue;
    const key = parameters[exposure.apiKey.parameter];
    if (!key) yield ["ERR_UNKNOWN_PARAMETER", `${at}/apiKey/parameter`];
    else if (!key.generator) yield ["ERR_INVALID_API_KEY_PARAMETER", `${at}/apiKey/parameter`];
  }
  if (component) yield* readFaults(node, component, nodeAt);
}

// BP-EXPOSE-005, BP-EXPOSE-006, BP-ACCESS-008 to BP-ACCESS-010
function* endpointFaults(exposure, endpoint, { type, workload }, at) {
  if (exposure.visibility !== "PUBLIC") return;
  if (type === "WORKER") yield ["ERR_ENDPOINT_NOT_EXPOSABLE", at];
  if (type === "SERVICE" && isUrlAddressed(endpoint) && !workload.health?.readiness) {
    yield ["ERR_READINESS_REQUIRED", at];
  }
  if (exposure.access === "RESTRICTED" && !isHttpRouted(endpoint)) {
    yield ["ERR_ENDPOINT_NOT_HTTP", `${at}/access`];
  }
  if (exposure.viewerIdentity === "OIDC" && !endpoint.oidc) {
    yield ["ERR_ENDPOINT_NOT_OIDC_CLIENT", `${at}/viewerIdentity`];
  }
  for (const [index, exemption] of entriesOf(exposure.accessExemptions)) {
    if (!endpoint.exemptibleRequests?.[OFFERED_BY[exemption]]) {
      yield ["ERR_EXEMPTION_NOT_DECLARED", `${at}/accessExemptions/${index}`];
    }
  }
}

// BP-EXPOSE-007, BP-ACCESS-011
function* readFaults(node, { outputs }, nodeAt) {
  for (const { endpoint, property } of valuesOf(outputs).flatMap(({ from }) => readsOf(from))) {
    const at = node.exposure?.[endpoint]
      ? `${nodeAt}/exposure/${endpoint}`
      : `${nodeAt}/componentRef`;
    const { visibility, viewerIdentity, viewerClaims = [] } = exposureOf(node, endpoint);
    const { group, identity, claim } = PROPERTIES.get(property);
    if ((group === "url" || group === "port") && visibility !== "PUBLIC") {
      yield ["ERR_ENDPOINT_NOT_PUBLIC", at];
    }
    if (identity && (viewerIdentity !== identity || (claim && !viewerClaims.includes(claim)))) {
      yield ["ERR_VIEWER_IDENTITY_NOT_FORWARDED", at];
    }
  }
}
