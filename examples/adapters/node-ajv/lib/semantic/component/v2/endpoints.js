// Endpoints and their properties (component v2 §4.3, §6.2).
import { scan } from "../../common/placeholders.js";

export const isUrlAddressed = ({ protocol }) => protocol !== "TCP" && protocol !== "UDP";
export const isHttpRouted = ({ protocol }) => ["HTTP", "HTTPS", "WS"].includes(protocol);

// `identity` and `claim` are what a blueprint has to select for a viewer property to have a value.
export const PROPERTIES = new Map(
  Object.entries({
    privateHostname: { group: "private" },
    privateAddress: { group: "private" },
    privatePort: { group: "private", type: "integer" },
    publicURL: { group: "url" },
    publicHostname: { group: "url" },
    publicAddress: { group: "port" },
    publicPort: { group: "port", type: "integer" },
    viewerIdentityHeader: { identity: "HEADER" },
    viewerEmailHeader: { identity: "HEADER", claim: "EMAIL" },
    viewerNameHeader: { identity: "HEADER", claim: "NAME" },
    trustedProxyCIDRs: { identity: "HEADER", type: "array" },
    viewerAssertionHeader: { identity: "ASSERTION" },
    viewerAssertionIssuer: { identity: "ASSERTION" },
    viewerAssertionAudience: { identity: "ASSERTION" },
    viewerAssertionKeysURL: { identity: "ASSERTION" },
    oidcIssuerURL: { identity: "OIDC" },
    oidcClientID: { identity: "OIDC" },
    oidcClientSecret: { identity: "OIDC" },
  }).map(([name, property]) => [name, { group: "viewer", type: "string", ...property }]),
);

export const scanTemplate = (template) => scan(template, ["self"]);

// The endpoint and the property of each read. A path of the wrong form has neither.
export function readsOf({ endpoint, property, template }) {
  if (template === undefined) return endpoint ? [{ endpoint, property }] : [];
  return scanTemplate(template).placeholders.map(({ path }) =>
    path.length === 3 && path[0] === "endpoints" ? { endpoint: path[1], property: path[2] } : {},
  );
}
