// Listing, version 2: §2, §5 and §6.
import { ITEM_RULES, readItem } from "../common/item.js";
import { markdownFields } from "./markdown/index.js";
import { mediaOf, placeCode, repeatedScreenshots } from "./media.js";

const MARKDOWN_FIELDS = ["overview", "gettingStarted"];
const MAX_ICON_BYTES = 1_048_576;
const MAX_MEDIUM_BYTES = 5_242_880;

export function* faults({ metadata, spec }, { root }) {
  const fields = markdownFields(spec, MARKDOWN_FIELDS);
  for (const { at, codes } of fields) yield* codes.map((code) => [code, at]);
  for (const at of repeatedScreenshots(spec, (file) => file))
    yield ["ERR_DUPLICATE_MEDIA_PATH", at];
  if (!root) return;

  const item = readItem(metadata, root);
  yield* item.faults;
  if ((spec.itemType === "BLUEPRINT") !== Boolean(root.file("blueprint.yaml"))) {
    yield ["ERR_ITEM_TYPE_MISMATCH", "/spec/itemType"];
  }
  if (spec.itemType === "COMPONENT" && item.components.length !== 1) {
    yield ["ERR_COMPONENT_COUNT", "/spec/itemType"];
  }
  for (const { at, path } of mediaOf(spec, fields)) {
    const code = placeCode(path, root);
    const limit = at === "/spec/icon" ? MAX_ICON_BYTES : MAX_MEDIUM_BYTES;
    if (code) yield [code, at];
    else if (root.file(path).size > limit) yield ["ERR_MEDIA_TOO_LARGE", at];
  }
}

export function* deferred({ spec }, { root }) {
  if (root) return;
  yield* [...ITEM_RULES, "LIST-ITEM-001"];
  if (spec.itemType === "COMPONENT") yield "LIST-ITEM-002";
  if (mediaOf(spec, markdownFields(spec, MARKDOWN_FIELDS)).length > 0) {
    yield* ["LIST-MEDIA-001", "LIST-MEDIA-002", "LIST-MEDIA-004"];
  }
}
