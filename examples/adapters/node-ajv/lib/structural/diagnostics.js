// From Ajv's failures to diagnostics (core §5.2).
const CODES = {
  required: "ERR_MISSING_FIELD",
  dependentRequired: "ERR_MISSING_FIELD",
  additionalProperties: "ERR_UNKNOWN_FIELD",
  type: "ERR_INVALID_TYPE",
};

export function structuralDiagnostics(failures, { core, versionAt, kindAt }) {
  const diagnostics = failures
    // Ajv sums up a failed `then` or `else` in a further error, under the name `if`.
    .filter(({ keyword }) => keyword !== "if")
    .map(({ keyword, instancePath: path }) => {
      let code = CODES[keyword] ?? "ERR_INVALID_VALUE";
      if (path === kindAt) code = "ERR_WRONG_KIND";
      if (path === versionAt) code = "ERR_UNSUPPORTED_SPEC_VERSION";
      return { code, path, phase: "structural", keyword };
    });

  const version = diagnostics.find(({ path }) => path === versionAt);
  if (version) return [version];

  const isMistyped = ({ code }) => code === "ERR_INVALID_TYPE";
  const mistyped = new Set(diagnostics.filter(isMistyped).map(({ path }) => path));
  // In version 2, a field that is both forbidden and mistyped has both codes (core v2 §5).
  const isForbidden = ({ keyword }) => core >= 2 && keyword === "false schema";
  return diagnostics.filter(
    (diagnostic) =>
      !ancestors(diagnostic.path).some((path) => mistyped.has(path)) &&
      (isMistyped(diagnostic) || isForbidden(diagnostic) || !mistyped.has(diagnostic.path)),
  );
}

function ancestors(pointer) {
  return [...pointer.matchAll(/\//g)].map(({ index }) => pointer.slice(0, index));
}
