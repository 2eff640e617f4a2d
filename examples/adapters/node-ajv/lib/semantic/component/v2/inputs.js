// Inputs, and the settings that read them (component v2 §5).
import { entriesOf, sortedEntriesOf, valuesOf } from "../../../values.js";
import { declarationFaults } from "./value-schema.js";

// A `default` of null counts as one.
export const isGuaranteed = (input) => input.required !== false || "default" in input;

export function* inputFaults({ type, workload, inputs, outputs }) {
  const settings = [...settingsOf(workload)].filter(({ setting }) => setting);
  for (const { at, setting, isSecret } of settings) {
    if (isSecret && "value" in setting) yield ["ERR_SENSITIVE_LITERAL", `${at}/value`];
    const code = setting.input && settingCode(inputs[setting.input], isSecret);
    if (code) yield [code, `${at}/input`];
  }

  const named = new Set([
    ...settings.map(({ setting }) => setting.input),
    ...valuesOf(outputs).map(({ from }) => from.input),
  ]);
  const variables = new Set();
  for (const [name, input] of sortedEntriesOf(inputs)) {
    const at = `/spec/contract/inputs/${name}`;
    if (input.target) {
      const { envVar } = input.target;
      if (variables.has(envVar)) yield ["ERR_CONFLICTING_ENV_VAR", `${at}/target/envVar`];
      variables.add(envVar);
    } else if (type !== "EXTERNAL" && !named.has(name)) yield ["ERR_UNUSED_INPUT", at];
    const literal = "default" in input && { value: input.default, at: `${at}/default` };
    yield* declarationFaults(input, at, literal);
  }
}

// Each place where a setting can stand, whether or not one does.
function* settingsOf({ build, endpoints, health, files }) {
  const place = (path, setting, isSecret) => ({ at: `/spec/workload/${path}`, setting, isSecret });
  for (const [id, secret] of entriesOf(build?.secrets))
    yield place(`build/secrets/${id}`, secret, true);
  for (const [name, { tls }] of entriesOf(endpoints)) {
    yield place(`endpoints/${name}/tls/trustBundle`, tls?.trustBundle, false);
  }
  for (const [probe, { http }] of entriesOf(health)) {
    const at = `health/${probe}/http`;
    yield place(`${at}/auth/basic/username`, http?.auth?.basic?.username, false);
    yield place(`${at}/auth/basic/password`, http?.auth?.basic?.password, true);
    yield place(`${at}/auth/bearer/token`, http?.auth?.bearer?.token, true);
    for (const [name, header] of entriesOf(http?.headers)) {
      yield place(`${at}/headers/${name}`, header, false);
    }
  }
  for (const [name, { content }] of entriesOf(files))
    yield place(`files/${name}/content`, content, false);
}

// COMP-INPUT-002 to COMP-INPUT-005
function settingCode(input, isSecret) {
  if (!input) return "ERR_UNKNOWN_INPUT";
  if (input.schema.type !== "string" || (isSecret && !input.sensitive))
    return "ERR_VALUE_CONSTRAINT";
  if (!isGuaranteed(input)) return "ERR_INPUT_NOT_GUARANTEED";
}
