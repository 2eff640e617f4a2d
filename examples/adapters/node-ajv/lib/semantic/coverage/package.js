// The files of a package that its coverage file is judged by (coverage §3, §5, §6).
import { join } from "node:path";
import { bytesAt, entryAt } from "../../files.js";
import { BUILT_IN_SITES, OWN_FOLDER } from "../site-profile/built-in.js";

const RECEIPTS_FOLDER = ".lean-receipts";
const MAX_README_BYTES = 67_108_864;
const ENCODINGS = { fffe: "utf-16le", feff: "utf-16be" };

// From name to profile, or undefined for a package that is refused (COV-PROFILE-001).
export function readKnownSites(root, validator) {
  const place = root.resolve(OWN_FOLDER);
  const isAbsent = root.contains(place) && !entryAt(place);
  const names = isAbsent ? [] : root.namesIn(OWN_FOLDER);
  const own = names?.map((name) =>
    validValue("site-profile/v1", join(OWN_FOLDER, name), root, validator),
  );
  if (!own?.every(Boolean)) return undefined;
  return new Map([...BUILT_IN_SITES, ...own.map((profile) => [profile.name, profile])]);
}

export function readValidReceipts(root, validator) {
  return (root.namesIn(RECEIPTS_FOLDER) ?? [])
    .filter((name) => name.endsWith(".json"))
    .flatMap(
      (name) => validValue("receipt/v1", join(RECEIPTS_FOLDER, name), root, validator) ?? [],
    );
}

// An entry is judged under its own name, with the content of the file that it resolves to.
function validValue(label, path, root, validator) {
  const file = root.file(path)?.place;
  const result = file && validator.judge(label, { path: join(root.place, path), file, root });
  return result?.isValid ? result.value : undefined;
}

export function readReadme(root) {
  const place = join(root.place, "README.md");
  const entry = entryAt(place);
  if (!entry) return undefined;
  if (!entry.isFile() || entry.size > MAX_README_BYTES) return { isReadable: false };
  const bytes = bytesAt(place);
  const text = new TextDecoder(ENCODINGS[bytes.toString("hex", 0, 2)]).decode(bytes);
  return { isReadable: true, text: text.replace(/\r\n?/g, "\n") };
}
