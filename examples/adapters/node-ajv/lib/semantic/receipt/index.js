// Receipt: §3 and §8 to §10.
import { digitsOf } from "../../values.js";
import { asciiLower } from "../common/text.js";
import { isComparator, isSameHash } from "./fields.js";
import { logFaults } from "./logs.js";
import { sealFaults } from "./seal.js";
import { readTime } from "./time.js";

export function* faults(receipt, { path, root }) {
  if (!readTime(receipt.generated_at)) yield ["ERR_IMPOSSIBLE_TIME", "/generated_at"];
  if (receipt.ci) yield* ciFaults(receipt);
  if (root) yield* logFaults(receipt, path, root);
  if (root && receipt.slurm_sacct) yield* sealFaults(receipt, root);
}

// RCPT-CI-003 to RCPT-CI-007
function* ciFaults(receipt) {
  const { ci } = receipt;
  const [run, attempt] = [ci.run_id, ci.run_attempt].map(digitsOf);
  if (receipt.job_id !== `gha-${run}-${attempt}`) yield ["ERR_CI_MISMATCH", "/job_id"];
  if (ci.head_sha !== receipt.commit) yield ["ERR_CI_MISMATCH", "/ci/head_sha"];
  if (!asciiLower(ci.workflow_ref).startsWith(`${asciiLower(ci.repository)}/`)) {
    yield ["ERR_CI_MISMATCH", "/ci/workflow_ref"];
  }
  if (isComparator(receipt)) {
    const policy = `GitHub Actions run ${run} attempt ${attempt}`;
    if (receipt.host_policy !== policy) yield ["ERR_CI_MISMATCH", "/host_policy"];
  } else if (!isSameHash(ci.verify_log_sha256, receipt.report_sha256)) {
    yield ["ERR_CI_MISMATCH", "/ci/verify_log_sha256"];
  }
}
