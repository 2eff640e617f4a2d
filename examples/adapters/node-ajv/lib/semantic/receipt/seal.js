// The seal and its record (receipt §10).
import { bytesAt } from "../../files.js";
import { asciiLower, firstWord, trimmed } from "../common/text.js";
import { claimedJob, fileOf, isSameHash, labelText, sha256 } from "./fields.js";
import { readInstant, readTime } from "./time.js";

const MAX_RECORD_BYTES = 8_388_608;

// RCPT-SEAL-003 to RCPT-SEAL-008, of which only the first that is broken is reported.
export function sealFaults(receipt, root) {
  const seal = receipt.slurm_sacct;
  const job = claimedJob(receipt);
  if (job !== labelText(seal.job)) return [["ERR_SEAL_WRONG_JOB", "/slurm_sacct/job"]];

  const file = fileOf(seal.file, root);
  if (!file || file.size > MAX_RECORD_BYTES)
    return [["ERR_SEAL_RECORD_MISSING", "/slurm_sacct/file"]];
  const record = bytesAt(file.place);
  if (!isSameHash(sha256(record), seal.sha256))
    return [["ERR_SEAL_MISMATCH", "/slurm_sacct/sha256"]];

  const run = completedRun(rowOf(job, new TextDecoder().decode(record)));
  if (!run) return [["ERR_SEAL_NO_COMPLETED_RUN", "/slurm_sacct/file"]];

  const written = readTime(receipt.generated_at);
  if (written && (written.microseconds < run.start || written.microseconds > run.end)) {
    return [["ERR_SEAL_OUTSIDE_RUN", "/generated_at"]];
  }
  return ["start", "end"]
    .filter((field) => readInstant(seal[field]) !== run[field])
    .map((field) => ["ERR_SEAL_MISMATCH", `/slurm_sacct/${field}`]);
}

function rowOf(job, record) {
  let columns = ["jobid", "state", "exitcode"];
  for (const line of record.split(/\r\n?|\n/)) {
    const cells = line.split("|").map(trimmed);
    const names = cells.map(asciiLower);
    if (names.includes("jobid")) {
      columns = names;
      continue;
    }
    const row = new Map(cells.map((cell, index) => [columns[index], cell]));
    if (row.get("jobid") === job) return row;
  }
  return new Map();
}

function completedRun(row) {
  const start = readInstant(row.get("start"));
  const end = readInstant(row.get("end"));
  const hasCompleted =
    firstWord(row.get("state") ?? "") === "COMPLETED" && row.get("exitcode") === "0:0";
  return hasCompleted && start !== undefined && end !== undefined ? { start, end } : undefined;
}
