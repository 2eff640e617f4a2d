// What a validator has to know of each family besides its bundle: its YAML profile (core §4),
// and the fields whose failures have a code of their own (core §5.2).
const ENVELOPE = { profile: "strict", versionAt: "/specVersion", kindAt: "/kind" };

export const FAMILIES = {
  blueprint: ENVELOPE,
  component: ENVELOPE,
  coverage: { profile: "open" },
  listing: ENVELOPE,
  receipt: { profile: "json", versionAt: "/schema" },
  "site-profile": { profile: "open", versionAt: "/schema" },
  "slurm-read": { profile: "open", versionAt: "/schema" },
};
