// Component, version 2. No rule needs a root, so none is ever deferred.
import { providedConnectionFaults } from "./connections.js";
import { inputFaults } from "./inputs.js";
import { outputFaults } from "./outputs.js";
import { partsOf } from "./parts.js";
import { workloadFaults } from "./workload.js";

export function* faults({ spec }) {
  const component = partsOf(spec);
  yield* workloadFaults(component.workload);
  yield* inputFaults(component);
  yield* outputFaults(component);
  yield* providedConnectionFaults(component);
}

export const deferred = () => [];
