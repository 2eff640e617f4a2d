// The parts of a component that rules look names up in, with an empty map for any left out.
import { NO_ENTRIES } from "../../../values.js";

export function partsOf({ type, workload = NO_ENTRIES, contract = NO_ENTRIES }) {
  const { endpoints = NO_ENTRIES, volumes = NO_ENTRIES } = workload;
  const { inputs = NO_ENTRIES, outputs = NO_ENTRIES, providedConnections = NO_ENTRIES } = contract;
  return { type, workload, endpoints, volumes, inputs, outputs, providedConnections };
}
