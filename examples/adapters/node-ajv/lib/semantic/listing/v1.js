// Listing, version 1: §2, §5 and §6.
import { basename } from "node:path";
import { slugFaults, versionFaults } from "../common/item.js";
import { markdownFields } from "./markdown/index.js";
import { mediaOf, placeCode, repeatedScreenshots } from "./media.js";

export function* faults({ metadata, spec }, { root }) {
  const fields = markdownFields(spec, ["description"]);
  for (const { at, codes } of fields) yield* codes.map((code) => [code, at]);
  for (const at of repeatedScreenshots(spec, (file) => basename(file).toLowerCase())) {
    yield ["ERR_DUPLICATE_MEDIA_BASENAME", at];
  }
  if (!root) return;
  yield* slugFaults(metadata, root);
  yield* versionFaults(metadata, root, "blueprint.yaml");
  for (const { at, path } of mediaOf(spec, fields)) {
    const code = placeCode(path, root);
    if (code) yield [code, at];
  }
}
