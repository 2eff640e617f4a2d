// The rules for a field of Markdown (listing §5).
import { isPresent } from "../../../values.js";
import { isMediaPath } from "../media.js";
import { readBlocks } from "./blocks.js";
import { readInlines } from "./inlines.js";
import { normalLabel, readDefinitions } from "./links.js";
import { isPortable } from "./portable.js";

const isSafeLink = (destination) => /^(?:#|https?:|mailto:)/i.test(destination);

// For each of these fields that is written: its pointer, its codes, and where its images lead.
export function markdownFields(spec, names) {
  const written = names.filter((name) => isPresent(spec[name]));
  return written.map((name) => ({ at: `/spec/${name}`, ...judge(parse(spec[name])) }));
}

function parse(written) {
  const source = written.replace(/\r\n?/g, "\n");
  const blocks = readBlocks(source);
  const opened = blocks.texts.map(({ text, isAtxHeading }) => ({
    text,
    definitions: isAtxHeading ? [] : readDefinitions(text),
  }));
  const definitions = opened.flatMap((text) => text.definitions);
  // Reversed, so that the first definition of a label wins.
  const destinations = new Map(
    definitions.toReversed().map(({ label, destination }) => [normalLabel(label), destination]),
  );
  const texts = opened.map(({ text, definitions }) => readInlines(text, definitions, destinations));
  return { ...blocks, source, texts, tails: texts.flatMap(({ tails }) => tails), definitions };
}

function judge(markdown) {
  const destinationsOf = (kind) =>
    markdown.tails.filter((tail) => tail.kind === kind).map(({ destination }) => destination);
  const images = destinationsOf("image");
  const codes = [];
  if (markdown.hasHtmlBlock || markdown.texts.some(({ hasHtml }) => hasHtml)) {
    codes.push("ERR_RAW_HTML");
  }
  if (!destinationsOf("link").every(isSafeLink)) codes.push("ERR_DISALLOWED_SCHEME");
  if (!images.every(isMediaPath)) codes.push("ERR_IMAGE_NOT_LOCAL");
  if (codes.length === 0 && !isPortable(markdown)) codes.push("WARN_UNPORTABLE_MARKDOWN");
  if (!destinationsOf("definition").every((it) => isSafeLink(it) || isMediaPath(it))) {
    codes.push("WARN_UNSAFE_DEFINITION");
  }
  return { codes, images };
}
