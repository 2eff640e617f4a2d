// The answer to `log` (Slurm read §7, §8).
import { equal, isPresent, lengthOf } from "../../values.js";
import { fullyFolded } from "../common/text.js";

const DEFAULT_TAIL_LINES = 200;
const MAX_MATCHES = 500;
const CUT_LINE_LENGTH = 1000;
const COUNTED_QUERY = /^[^]{0,200}/u;

export function* logFaults(answer, call) {
  const { lines, first_record: first, last_record: last } = answer;
  const [query] = (call.query ?? "").match(COUNTED_QUERY);
  const isSearch = /\P{White_Space}/u.test(query);
  const limit = Math.min(call.tail_lines ?? DEFAULT_TAIL_LINES, isSearch ? MAX_MATCHES : Infinity);

  if (lines.length > limit) yield ["ERR_TOO_MANY_LINES", "/answer/lines"];
  if (answer.clipped && lines.length < limit) yield ["ERR_CLIPPED_MISMATCH", "/answer/clipped"];
  if (!equal(answer.selected ?? null, call.file ?? null)) {
    yield ["ERR_SELECTED_MISMATCH", "/answer/selected"];
  }
  if (isSearch) yield* searchFaults(answer, query);
  else if (answer.filtered) yield ["ERR_FILTER_MISMATCH", "/answer"];

  if (lines.length > 0 && isPresent(first) && isPresent(last) && last < first) {
    yield ["ERR_RECORD_RANGE_REVERSED", "/answer/last_record"];
  }
  if ("incarnation" in call && !("coverage" in answer)) {
    yield ["ERR_INCARNATION_IGNORED", "/arguments/incarnation"];
  }
}

// SLURM-SEARCH-001 to SLURM-SEARCH-005
function* searchFaults(answer, query) {
  const { lines, lnos, matches } = answer;
  const isLogMissing = isPresent(answer.note) && lines.length === 0;
  if (!isLogMissing && !(answer.filtered && lnos && isPresent(matches))) {
    yield ["ERR_FILTER_MISMATCH", "/answer"];
  }
  const rises = (number, index) => index === 0 || number > lnos[index - 1];
  if (lnos && !(lnos.length === lines.length && lnos.every(rises))) {
    yield ["ERR_LINE_NUMBERS_MISMATCH", "/answer/lnos"];
  }
  if (isPresent(matches) && matches !== lines.length) {
    yield ["ERR_MATCH_COUNT_MISMATCH", "/answer/matches"];
  }
  if (!isTotalRight(answer)) yield ["ERR_MATCH_COUNT_MISMATCH", "/answer/total_matches"];
  const wanted = folded(query);
  for (const [index, line] of lines.entries()) {
    if (isUncut(line) && !folded(line).includes(wanted)) {
      yield ["ERR_LINE_WITHOUT_QUERY", `/answer/lines/${index}`];
    }
  }
}

function isTotalRight({ lines, clipped, total_matches: total }) {
  if (!isPresent(total)) return !clipped;
  if (clipped) return total > lines.length;
  return lines.length === MAX_MATCHES ? total >= MAX_MATCHES : total === lines.length;
}

function isUncut(line) {
  return lengthOf(line) < CUT_LINE_LENGTH && !line.startsWith("…") && !line.endsWith("…");
}

function folded(text) {
  return fullyFolded(text.replace(/[\u0130\u0131]/g, "i")).replaceAll("\u0307", "");
}
