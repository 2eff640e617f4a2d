// What a receipt's fields mean (receipt §3, §5, §6).
import { createHash } from "node:crypto";
import { digitsOf, equal, lengthOf } from "../../values.js";

const JOB_ID = /^(slurm-)?([0-9]+(?:_[0-9]+)?)$/;
const MAX_PATH_LENGTH = 4096;
const UNSET = [undefined, false, null, 0, "", [], {}];

export const isComparator = ({ schema = "" }) => schema.startsWith("comparator-");
export const isSet = (mark) => !UNSET.some((unset) => equal(unset, mark));
export const labelText = (label) => (typeof label === "string" ? label : digitsOf(label));
export const isSameHash = (one, other) => one.toLowerCase() === other.toLowerCase();
export const sha256 = (bytes) => createHash("sha256").update(bytes).digest("hex");

// The file that the path of a log or of a record leads to, if any.
export const fileOf = (path, root) => lengthOf(path) <= MAX_PATH_LENGTH && root.file(path);

// The number of the Slurm job that a receipt claims, if any.
export function claimedJob(receipt) {
  if (typeof receipt.job_id !== "string") return undefined;
  const [, prefix, number] = receipt.job_id.match(JOB_ID) ?? [];
  const claims = isComparator(receipt)
    ? receipt.host_policy?.startsWith(`Slurm job ${number} `)
    : prefix;
  return claims ? number : undefined;
}
