// Coverage: §3 to §6.
import { BUILT_IN_SITES } from "../site-profile/built-in.js";
import { compilePattern } from "../site-profile/pattern.js";
import { backs, namesListedImage } from "./backing.js";
import { readKnownSites, readReadme, readValidReceipts } from "./package.js";

export function* faults({ compute: entries = [] }, { root, validator }) {
  const jobs = entries.flatMap(({ cluster, jobs }, index) =>
    jobs.map((id, position) => ({ id, cluster, at: `/compute/${index}/jobs/${position}` })),
  );
  yield* declarationFaults(entries, jobs);
  if (!root) return;

  const sites = readKnownSites(root, validator);
  if (!sites) return yield ["ERR_INVALID_SITE_PROFILE", ""];
  for (const [index, { cluster }] of entries.entries()) {
    if (!sites.has(cluster)) yield ["ERR_UNKNOWN_SITE", `/compute/${index}/cluster`];
  }

  const receipts = jobs.length > 0 ? readValidReceipts(root, validator) : [];
  const backed = new Set(entries.map(({ cluster }) => cluster));
  for (const job of jobs.filter(({ cluster }) => sites.has(cluster))) {
    const backers = isOfItsScheduler(job) ? receipts.filter((it) => backs(it, job.id)) : [];
    if (backers.length === 0) backed.delete(job.cluster);
    if (isOfItsScheduler(job)) yield* backingFaults(job, sites.get(job.cluster), backers);
  }
  yield* readmeFaults(
    root,
    [...sites].filter(([name]) => !backed.has(name)),
  );
}

// COV-SITE-002, COV-JOB-003, COV-JOB-004
function* declarationFaults(entries, jobs) {
  const named = new Set();
  for (const [index, { cluster }] of entries.entries()) {
    if (named.has(cluster)) yield ["ERR_DUPLICATE_SITE", `/compute/${index}/cluster`];
    named.add(cluster);
  }
  const firstSites = new Map();
  for (const job of jobs) {
    if (!isOfItsScheduler(job)) yield ["ERR_WRONG_SCHEDULER", job.at];
    if (!firstSites.has(job.id)) firstSites.set(job.id, job.cluster);
    if (firstSites.get(job.id) !== job.cluster) yield ["WARN_JOB_ON_TWO_SITES", job.at];
  }
}

function isOfItsScheduler({ id, cluster }) {
  const scheduler = BUILT_IN_SITES.get(cluster)?.scheduler ?? "slurm";
  return id.startsWith("slurm-") === (scheduler === "slurm");
}

// COV-BACK-001 to COV-BACK-003
function* backingFaults({ at }, site, backers) {
  if (backers.length === 0) return yield ["ERR_UNBACKED_JOB", at];
  if (site.scheduler === "github-actions") yield ["WARN_RUN_NOT_CONFIRMED", at];
  if (!backers.every((it) => namesListedImage(it, site))) yield ["WARN_UNEXPECTED_IMAGE", at];
}

// COV-README-001, COV-README-002
function* readmeFaults(root, unbackedSites) {
  const readme = readReadme(root);
  if (!readme) return;
  const isMentioned = ([, site]) => compilePattern(site.mention_pattern).test(readme.text);
  if (!readme.isReadable) yield ["ERR_README_UNREADABLE", ""];
  else if (unbackedSites.some(isMentioned)) yield ["ERR_UNBACKED_MENTION", ""];
}
