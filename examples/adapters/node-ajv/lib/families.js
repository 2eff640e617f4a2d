// What a validator has to know of each family besides its bundle: its core, its YAML profile
// (core §4), the fields whose failures have a code of their own (core §5.2), and its rules.
import * as blueprintV1 from "./semantic/blueprint/v1.js";
import * as blueprintV2 from "./semantic/blueprint/v2/index.js";
import * as componentV1 from "./semantic/component/v1.js";
import * as componentV2 from "./semantic/component/v2/index.js";
import * as coverage from "./semantic/coverage/index.js";
import * as listingV1 from "./semantic/listing/v1.js";
import * as listingV2 from "./semantic/listing/v2.js";
import * as receipt from "./semantic/receipt/index.js";
import * as siteProfile from "./semantic/site-profile/index.js";
import * as slurmRead from "./semantic/slurm-read/index.js";

const ENVELOPE = { profile: "strict", versionAt: "/specVersion", kindAt: "/kind" };

// A family's module has `faults`, which yields a [code, pointer] for each breach. Version 2 also
// defines deferral (core v2 §2.1), so its modules have `deferred`, which yields ids.
export const FAMILIES = {
  "blueprint/v1": { core: 1, ...ENVELOPE, ...blueprintV1 },
  "blueprint/v2": { core: 2, ...ENVELOPE, ...blueprintV2 },
  "component/v1": { core: 1, ...ENVELOPE, ...componentV1 },
  "component/v2": { core: 2, ...ENVELOPE, ...componentV2 },
  "coverage/v1": { core: 1, profile: "open", ...coverage },
  "listing/v1": { core: 1, ...ENVELOPE, ...listingV1 },
  "listing/v2": { core: 2, ...ENVELOPE, ...listingV2 },
  "receipt/v1": { core: 1, profile: "json", versionAt: "/schema", ...receipt },
  "site-profile/v1": { core: 1, profile: "open", versionAt: "/schema", ...siteProfile },
  "slurm-read/v1": { core: 1, profile: "open", versionAt: "/schema", ...slurmRead },
};
