// The rules that lack their context (blueprint v2 §2.2).
import { valuesOf } from "../../../values.js";
import { isLocal, ITEM_RULES } from "../../common/item.js";

function rules(numbersByTopic) {
  return Object.entries(numbersByTopic).flatMap(([topic, numbers]) =>
    numbers.map((number) => `BP-${topic}-${String(number).padStart(3, "0")}`),
  );
}

const ALWAYS = rules({
  DEP: [1, 2],
  COMPUTE: [1, 2],
  VOLUME: [3],
  EXPOSE: [7],
  ACCESS: [11],
  BIND: [10],
  VALUE: [5, 7],
});
const BY_FIELD = {
  volumes: rules({ VOLUME: [4, 5] }),
  exposure: rules({ EXPOSE: [4, 5, 6], ACCESS: [8, 9, 10], MOUNT: [3, 4] }),
  startAfter: rules({ ORDER: [4, 5] }),
  bindings: rules({
    BIND: [5, 8, 9],
    TEMPLATE: [4, 5, 6],
    CONNECTION: [1, 2, 4, 5],
    VALUE: [1, 2, 3, 4, 6, 9],
  }),
};
const WITH_PARAMETERS = rules({ USE: [2, 3, 4], SECRET: [6, 7], UI: [7, 8, 10, 12] });

export function* deferred({ spec }, { root }) {
  const nodes = valuesOf(spec.nodes);
  const local = nodes.filter(({ componentRef }) => isLocal(componentRef));
  if (!root) yield* [...ITEM_RULES, "BP-ID-003"];
  if (!root && local.length > 0) yield* rules({ REF: [4, 5] });

  const seen = root ? local : [];
  if (seen.length === nodes.length) return;
  yield* ALWAYS;
  for (const [field, ids] of Object.entries(BY_FIELD)) {
    if (nodes.some((node) => valuesOf(node[field]).length > 0)) yield* ids;
  }
  if (valuesOf(spec.exports).length > 0) yield* rules({ EXPORT: [4, 5] });
  const bindings = nodes.flatMap((node) => valuesOf(node.bindings));
  if (bindings.some(({ property }) => property)) yield "BP-IMPORT-007";
  if (valuesOf(spec.parameters).length > 0) yield* WITH_PARAMETERS;
}
