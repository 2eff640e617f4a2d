// Site profile: §3 to §6.
import { basename, dirname } from "node:path";
import { BUILT_IN_SITES, OWN_FOLDER } from "./built-in.js";
import { compilePattern } from "./pattern.js";

export function* faults(profile, { path, root }) {
  const { name, acknowledgement } = profile;
  if (!acknowledgement.includes(`[${profile.title}](${profile.url})`)) {
    yield ["ERR_ACKNOWLEDGEMENT_LACKS_LINK", "/acknowledgement"];
  }
  const pattern = compilePattern(profile.mention_pattern);
  if (!pattern) yield ["ERR_INVALID_MENTION_PATTERN", "/mention_pattern"];
  else if (!pattern.test(acknowledgement)) {
    yield ["ERR_PATTERN_MISSES_ACKNOWLEDGEMENT", "/mention_pattern"];
  }

  if (!root) return;
  if (basename(path) !== `${name}.yaml`) yield ["ERR_SITE_NAME_MISMATCH", "/name"];
  if (basename(dirname(path)) !== OWN_FOLDER) return;
  if (BUILT_IN_SITES.has(name)) yield ["ERR_RESERVED_FOR_BUILT_IN", "/name"];
  if (profile.scheduler !== "slurm") yield ["ERR_RESERVED_FOR_BUILT_IN", "/scheduler"];
  if (acknowledgement.includes("{runs}")) yield ["ERR_RESERVED_FOR_BUILT_IN", "/acknowledgement"];
}
