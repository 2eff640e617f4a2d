// Logs (receipt §9).
import { createHash } from "node:crypto";
import { basename, dirname } from "node:path";
import { beginsWith, bytesAt } from "../../files.js";
import { fileOf, isComparator, isSameHash, labelText, sha256 } from "./fields.js";
import { unpack } from "./gzip.js";

const MAX_CONTENT_BYTES = 536_870_912;
const LFS_POINTER = Buffer.from("version https://git-lfs.github.com/spec/v1");
const ENDINGS = {
  report_sha256: "-verify.redacted.log",
  unit_properties_sha256: "-unit.properties",
  artifacts_manifest_sha256: "-artifacts.sha256",
};

export function* logFaults(receipt, path, root) {
  for (const { at, hash, paths, packing } of logsOf(receipt, path)) {
    const copies = paths
      .flatMap((plain) => [plain, `${plain}.gz`])
      .flatMap((it) => copyAt(it, root));
    if (copies.length === 0) yield ["WARN_LOG_MISSING", at];
    for (const copy of copies) {
      const content = contentOf(copy);
      if (!content) yield ["ERR_LOG_UNREADABLE", at];
      else if (!isSameHash(content.sha256, hash)) yield ["ERR_LOG_MISMATCH", at];
      else if (copy.isPacked && packing) yield* packingFaults(packing, copy, content);
    }
  }
}

function logsOf(receipt, path) {
  if (isComparator(receipt)) {
    return receipt.configs.map(({ log, log_sha256: hash }, index) => ({
      at: `/configs/${index}/log_sha256`,
      hash,
      paths: [log],
    }));
  }
  const job = labelText(receipt.job_id)
    .replace(/[^\w.-]+/g, "-")
    .replace(/^[.-]+/, "");
  const stems = new Set([
    basename(path).replace(/\.json$/, ""),
    `${receipt.commit.slice(0, 12)}-${job}`,
  ]);
  return Object.entries(ENDINGS)
    .filter(([field]) => field in receipt)
    .map(([field, ending]) => ({
      at: `/${field}`,
      hash: receipt[field],
      paths: [...stems].map((stem) => `${dirname(path)}/${stem}${ending}`),
      packing: field === "report_sha256" ? receipt.report_compressed : undefined,
    }));
}

function copyAt(path, root) {
  const file = fileOf(path, root);
  if (!file || beginsWith(file.place, LFS_POINTER)) return [];
  return [{ ...file, isPacked: path.endsWith(".gz") }];
}

function contentOf({ place, size, isPacked }) {
  if (!isPacked && size > MAX_CONTENT_BYTES) return undefined;
  const bytes = bytesAt(place);
  const parts = isPacked ? unpack(bytes, MAX_CONTENT_BYTES) : [bytes];
  if (!parts) return undefined;
  return {
    sha256: parts.reduce((hash, part) => hash.update(part), createHash("sha256")).digest("hex"),
    length: parts.reduce((sum, part) => sum + part.length, 0),
  };
}

// RCPT-LOG-004
function* packingFaults(packing, copy, content) {
  if (!isSameHash(packing.sha256, sha256(bytesAt(copy.place)))) {
    yield ["ERR_LOG_MISMATCH", "/report_compressed/sha256"];
  }
  if (packing.bytes !== content.length) yield ["ERR_LOG_MISMATCH", "/report_compressed/bytes"];
}
