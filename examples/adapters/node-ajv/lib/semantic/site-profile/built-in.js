// Where a package keeps its own profiles, and what the rules need of the built-in ones (§2, §6).
export const OWN_FOLDER = "lean-pkg-sites";

export const BUILT_IN_SITES = new Map([
  ["easley", { scheduler: "slurm", mention_pattern: String.raw`Easley\s+Cluster` }],
  [
    "github-actions",
    {
      scheduler: "github-actions",
      mention_pattern: String.raw`Verification\s+ran\s+on\s+\[?GitHub\s+Actions`,
    },
  ],
]);
