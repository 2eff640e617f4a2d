// When a valid receipt backs a job (coverage §5).
import { digitsOf, isInteger } from "../../values.js";
import { asciiLower } from "../common/text.js";
import { claimedJob, isComparator, isSet } from "../receipt/fields.js";

export function backs(receipt, jobId) {
  if (isSet(receipt.test_only)) return false;
  if (jobId.startsWith("gha-")) return receipt.job_id === jobId && "ci" in receipt;
  const isProven = !isComparator(receipt) || "slurm_sacct" in receipt;
  return isProven && `slurm-${claimedJob(receipt)}` === jobId;
}

// True, too, of a site that lists none.
export function namesListedImage({ container }, site) {
  const listed = [site["x-container-image-sha256"] ?? []].flat();
  if (listed.length === 0) return true;
  if (!container) return false;
  return listed.map(imageOf).includes(imageOf(container.image_sha256 ?? container.oci_digest));
}

function imageOf(item) {
  if (isInteger(item)) return digitsOf(item).padStart(64, "0");
  return typeof item === "string" ? asciiLower(item).replace(/^sha256:/, "") : undefined;
}
